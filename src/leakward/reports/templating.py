"""What the HTML pages share: templates in which users' text stays text, and their styles."""

import base64
import hashlib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from leakward.reports.escaping import printable

_TEMPLATES = Path(__file__).parent / "templates"


def new_environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        finalize=_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def stylesheet(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def style_hash(style: str) -> str:
    """For a content security policy."""
    return base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()


def _visible(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
