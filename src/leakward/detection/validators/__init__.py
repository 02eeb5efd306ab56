"""Checks that the catalogue names as ``module.function``. Each takes a value's text and says whether it holds."""
