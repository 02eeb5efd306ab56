"""``leakward.audit``."""
