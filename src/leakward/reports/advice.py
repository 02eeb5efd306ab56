"""Advice and the arena in words, as sections that every format lays out in its own way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leakward.model.advice import Ai, Cause, Hypothesis, Intelligence, Llm
from leakward.model.arena import Arena
from leakward.model.exhibits import Plot
from leakward.model.report import Report
from leakward.model.terms import Verdict
from leakward.reports import arena as contest
from leakward.reports.wording import count


class Entry(NamedTuple):
    head: str
    lines: Sequence[tuple[str, str]]
    """Each with a label."""
    severity: str = ""


class Section(NamedTuple):
    id: str
    title: str
    intro: str
    entries: Sequence[Entry]
    notices: Sequence[str] = ()
    plot: Plot | None = None


def sections(report: Report) -> Iterator[Section]:
    if report.intelligence:
        yield _causes(report, report.intelligence)
    if report.arena:
        yield _arena(report.arena)
    if report.ai:
        yield _hypotheses(report.ai)
    if report.llm:
        yield _notes(report.llm)


def _causes(report: Report, intelligence: Intelligence) -> Section:
    causes = intelligence.causes
    turning = next((each for each in causes if not each.fails_after), None) if report.verdict is Verdict.FAIL else None
    intro = f"{count(len(causes), 'cause')} of {count(len(report.findings), 'finding')}, ranked by what a fix clears."
    entries = [_cause(each, number, each is turning) for number, each in enumerate(causes)]
    return Section("causes", "What to fix first", intro if causes else "There is no finding to fix.", entries)


def _cause(cause: Cause, above: int, is_turning: bool) -> Entry:
    clears = f"{count(len(cause.findings), 'finding')}, worth {count(cause.points, 'point')}."
    if cause.points:
        clears += f" {'With those above, the' if above else 'The'} trust score is at best {cause.score_after}"
        clears += ", and no finding that is known fails the check." if is_turning else "."
    sure = f"{cause.confidence.capitalize()}. {' '.join(cause.reasons)}"
    return Entry(cause.title, [("Fix", cause.fix), ("Clears", clears), ("Confidence", sure)], cause.severity)


def _hypotheses(ai: Ai) -> Section:
    intro = "Guesses that are worth a look, and can be wrong. They change no finding, nor the score."
    none = "There is none, which is no proof that nothing leaks."
    entries = list(map(_hypothesis, ai.hypotheses))
    return Section("ai", "AI hypotheses (experimental)", intro if entries else none, entries, ai.notices)


def _hypothesis(each: Hypothesis) -> Entry:
    at = f"{each.file}, cell {each.cell}, line {each.line}" if each.cell else f"{each.file}:{each.line}"
    lines = [("At", at if each.line else each.file)] if each.file else []
    lines += [*(("Evidence", evidence) for evidence in each.evidence), ("Limitation", each.limitation)]
    return Entry(f"{each.kind}: {each.detail}", lines, each.severity)


def _notes(llm: Llm) -> Section:
    intro = f"Written by {llm.model} at {llm.host}. Nothing checks that they are right." if llm.notes else ""
    entries = [Entry(note.subject, [("Note", " ".join(note.text.split()))]) for note in llm.notes]
    return Section("llm", "Notes by a language model", intro, entries, llm.notices)


def _arena(arena: Arena) -> Section:
    if not arena.models:
        return Section("arena", "Model arena", "", (), arena.notices)
    entries = [Entry(contest.headline(arena, model), contest.lines(arena, model)) for model in arena.models]
    return Section("arena", "Model arena", contest.intro(arena), entries, contest.notices(arena), contest.plot(arena))
