"""One self-contained page for a privacy reviewer. It has no script and makes no request."""

import base64
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache

from jinja2 import Environment
from markupsafe import Markup

from leakward.model.report import Report
from leakward.model.version import __version__
from leakward.reports import advice, diagram, ordering, origins, summary, traces, wording
from leakward.reports.escaping import split_commands
from leakward.reports.templating import new_environment, style_hash, stylesheet


def render(report: Report) -> str:
    diagrams = [diagram.lay_out(report, size) for size in (diagram.WIDE, diagram.NARROW)] if report.flows else []
    style = stylesheet("report.css") + _highlights(diagrams)
    if wording.data_read(report):
        style += stylesheet("exhibits.css")
    if sections := list(advice.sections(report)):
        style += stylesheet("advice.css")
    logged = set(map(id, ordering.logged(report)))
    by_kind = ordering.grouped(ordering.findings(report), lambda f: (f.severity, f.kind, id(f) in logged))
    page = _environment().get_template("report.html")
    return page.render(
        report=report,
        style=Markup(style),
        style_hash=style_hash(style),
        created=_moment(report.created),
        diagrams=diagrams,
        advice=sections,
        finding_groups=[ordering.grouped(group, lambda finding: finding.fix) for group in by_kind.values()],
        spot_groups=ordering.grouped(ordering.blind_spots(report), lambda spot: "" if spot.accepted else spot.fix),
        logged=ordering.logged(report),
        flows=ordering.by_fingerprint(report),
        destinations=ordering.destinations(report),
    )


@cache
def _environment() -> Environment:
    environment = new_environment()
    environment.globals.update(diagram=diagram, ordering=ordering, origins=origins, summary=summary, wording=wording)
    environment.globals.update(traces=traces, split_commands=split_commands, version=__version__)
    environment.globals.update(base64=lambda content: base64.b64encode(content).decode())
    return environment


def _highlights(diagrams: list[diagram.Diagram]) -> str:
    """Rules that fade whatever does not touch the node under the pointer, or else the one with the focus."""
    keys = sorted({node.key for drawn in diagrams for node in drawn.nodes})
    rule = (
        ".diagram:has(.is-{0}:hover) .part:not(.{0}),"
        ".diagram:not(:has(.node:hover)):has(.is-{0}:focus) .part:not(.{0}){{opacity:var(--faded)}}\n"
    )
    return "".join(map(rule.format, keys))


def _moment(created: str) -> str:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(created)
        return f"{moment.astimezone(UTC) if moment.tzinfo else moment:%Y-%m-%d %H:%M} UTC"
    return created
