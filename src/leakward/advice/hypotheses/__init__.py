"""Experimental guesses at what the rules cannot show. They are set beside a report, and change nothing in it."""

from collections.abc import Iterable, Iterator

from leakward.advice.hypotheses import columns, files, texts
from leakward.model.advice import Ai, Hypothesis
from leakward.model.report import Report

__all__ = ["hypothesize"]

MOST_HYPOTHESES = 100


def hypothesize(report: Report, sources: Iterable[tuple[str, bytes]]) -> Ai:
    """``sources`` yields the name and content of each file that was scanned. It is read once, a file at a time."""
    parts = {
        "columns": columns.examine(report),
        "source code": files.examine(report, sources),
        "report's text": texts.examine(report),
    }
    results = [result for name, part in parts.items() for result in _guarded(name, part)]
    notices = [each for each in results if isinstance(each, str)]
    ranked = sorted((each for each in results if isinstance(each, Hypothesis)), key=_order)
    unique: dict[str, Hypothesis] = {}
    for each in ranked:
        unique.setdefault(each.fingerprint, each)
    if len(unique) > MOST_HYPOTHESES:
        notices.append(f"Only the first {MOST_HYPOTHESES} of {len(unique):,} hypotheses are shown.")
    return Ai(hypotheses=tuple(unique.values())[:MOST_HYPOTHESES], notices=tuple(notices))


def _guarded(name: str, part: Iterator[Hypothesis | str]) -> Iterator[Hypothesis | str]:
    """Advice must never cost the user a report. The error's message is left out, since it may quote the input."""
    try:
        yield from part
    except Exception as error:
        yield f"The look at the {name} ended early, with {type(error).__name__}."


def _order(each: Hypothesis) -> tuple[int, str, int, int, str, str]:
    return -each.severity.rank, each.file or "", each.cell or 0, each.line or 0, each.column or "", each.kind
