"""Audits a table. Each check is a few SQL aggregates, which DuckDB or Spark runs, and a judgement of their results."""
