"""The badge of a trust page, as a picture and for shields.io."""

from leakward.model.trust import Color, Standing, State
from leakward.reports import badge

_FILLS = {Color.GREEN: badge.GREEN, Color.RED: badge.RED, Color.AMBER: badge.AMBER, Color.GREY: badge.GREY}
_CACHE_SECONDS = 300
"""The least that shields.io takes."""


def message(standing: Standing) -> str:
    """A score stands only beside a verdict on the whole: "partial 100/100" would read as praise."""
    if standing.entry and standing.state in (State.PASS, State.FAIL):
        return f"{standing.state} {standing.entry.summary.trust_score}/100"
    return standing.state.value


def svg(standing: Standing) -> str:
    return badge.draw(message(standing), f"Leakward: {message(standing)}, self-reported", _FILLS[standing.color])


def endpoint(standing: Standing) -> dict[str, int | str | bool]:
    return {
        "schemaVersion": 1,
        "label": badge.LABEL,
        "message": message(standing),
        "color": _FILLS[standing.color].removeprefix("#"),
        "isError": standing.color is not Color.GREEN,  # then a link cannot ask shields.io for another colour
        "cacheSeconds": _CACHE_SECONDS,
    }
