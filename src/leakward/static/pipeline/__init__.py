"""The rules about machine learning: test rows, or the label, reaching training.

A program is run whole. Each value is a table that knows which rows it holds and what was learned from which rows to
make it. Fits and scores are logged as they happen, and ``leaks`` reads the log.
"""
