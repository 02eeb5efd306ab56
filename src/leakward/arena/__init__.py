"""Trains models with and without what an audit flagged, to show what the leak is worth."""

from importlib.util import find_spec

from leakward.model.errors import missing_extra

_LIBRARIES = ("alembic", "mlflow", "pandas", "sklearn", "skops", "sqlalchemy")


def require() -> None:
    """Looks for the libraries without importing them, which takes seconds."""
    if not all(map(find_spec, _LIBRARIES)):
        raise missing_extra("--arena", "arena")
