"""The public page of a project. It has no script, and loads nothing but its own badge."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Template
from markupsafe import Markup

from leakward.model.trust import FRESH_DAYS, History, Standing
from leakward.reports import trust_badge
from leakward.reports.templating import new_environment, style_hash, stylesheet
from leakward.reports.wording import count


def render(slug: str, history: History, standing: Standing, trend: Sequence[Standing]) -> str:
    """``trend`` has the standing of each recent run, the last to come first."""
    return _template().render(
        slug=slug,
        history=history,
        standing=standing,
        trend=trend,
        message=trust_badge.message(standing),
        style=Markup(_style()),
    )


@cache
def content_policy() -> str:
    digest = style_hash(_style())
    return f"default-src 'none'; img-src 'self'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"


@cache
def _style() -> str:
    return "".join(stylesheet(name) for name in ("report.css", "trust.css"))


@cache
def _template() -> Template:
    environment = new_environment()
    environment.globals.update(count=count, fresh_days=FRESH_DAYS)
    environment.filters["moment"] = lambda moment: f"{moment[:10]} {moment[11:16]} UTC"
    return environment.get_template("trust.html")
