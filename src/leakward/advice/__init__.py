"""Advice on a finished report: root causes, hypotheses, and notes by a language model."""
