"""A badge for a README."""

from leakward.model.report import Report
from leakward.model.terms import Verdict

GREEN, RED, AMBER, GREY = "#1a7f37", "#c0262d", "#8a5a00", "#6e7479"
LABEL = "leakward"
_COLORS = {Verdict.PASS: GREEN, Verdict.FAIL: RED, Verdict.INCOMPLETE: AMBER}
_LETTER, _PADDING = 6.3, 7


def render(report: Report) -> str:
    value = f"{report.verdict} {report.trust_score}/100"
    title = f"Leakward: {report.verdict}, trust score {report.trust_score} of 100"
    return draw(value, title, _COLORS[report.verdict])


def draw(value: str, title: str, fill: str) -> str:
    """Nothing is escaped, so no text may be a user's."""
    left, right = (round(len(text) * _LETTER) + 2 * _PADDING for text in (LABEL, value))
    # textLength makes the words fit whichever font the reader has.
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img" aria-label="{title}">
  <title>{title}</title>
  <clipPath id="corners"><rect width="{left + right}" height="20" rx="3"/></clipPath>
  <g clip-path="url(#corners)">
    <rect width="{left}" height="20" fill="#444"/>
    <rect x="{left}" width="{right}" height="20" fill="{fill}"/>
  </g>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
    <text x="{_PADDING}" y="14" textLength="{left - 2 * _PADDING}">{LABEL}</text>
    <text x="{left + _PADDING}" y="14" textLength="{right - 2 * _PADDING}">{value}</text>
  </g>
</svg>
"""
