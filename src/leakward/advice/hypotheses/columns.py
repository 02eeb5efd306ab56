"""Hypotheses about an audited table, from the names, types and counts of its columns. No row comes here."""

from collections.abc import Iterator, Mapping
from typing import Any

from leakward.advice.hypotheses import instructions, names
from leakward.advice.hypotheses.kinds import propose
from leakward.model.advice import Hypothesis
from leakward.model.report import Report

MOST_COLUMNS = 5_000
_KNOWN = "Known when you predict"
_LONGEST_SHOWN = 60
# With fewer values than this, a column is a category and no key.
_LEAST_KEYS = 20
_NEARLY_UNIQUE = 0.9


def examine(report: Report) -> Iterator[Hypothesis | str]:
    stats = report.stats
    if "column_stats" not in stats:
        return
    columns, target = stats["column_stats"], stats["target"]["column"]
    reported = {
        name for each in report.findings if each.kind != "personal_data" for name in (each.column, *each.columns)
    }
    settled = {target, stats.get("group"), stats.get("time"), *reported}
    answers = "\n".join(notice for notice in report.notices if notice.startswith(_KNOWN))
    for number, column in enumerate(columns[:MOST_COLUMNS], 1):
        name = column["name"]
        if found := [each.evidence for each in instructions.find(name)]:
            detail = f"The name of column {number} reads like an instruction to a model."
            yield propose("instruction_text", detail, *found, key=str(number))
        elif name not in settled and not column.get("known") and f"'{name}'" not in answers and column["distinct"]:
            guess = _about_the_answer(column, target) or _about_a_key(column, stats)
            yield from filter(None, [guess])
    which = f"the first {MOST_COLUMNS:,} of the " if len(columns) > MOST_COLUMNS else ""
    yield f"The names, types and counts of {which}{len(columns):,} columns were looked at, and no row."


def _shown(name: str) -> str:
    is_unfit = len(name) > _LONGEST_SHOWN or not name.isprintable() or any(instructions.find(name))
    return "'...'" if is_unfit else f"'{name}'"


def _about_the_answer(column: Mapping[str, Any], target: str) -> Hypothesis | None:
    name = column["name"]
    if names.echoes(name, target):
        kind, evidence = "target_proxy", f"Its name repeats that of the target, {_shown(target)}."
    elif sign := names.sign("answer", name):
        kind, evidence = "target_proxy", f'Its name has "{sign}".'
    elif sign := names.sign("future", name):
        kind, evidence = "future_information", f'Its name has "{sign}".'
    else:
        return None
    claim = "be made from the target" if kind == "target_proxy" else "be recorded after the moment of the prediction"
    backing = ["The test file lacks it."] if column.get("in_test") is False else []
    return propose(kind, f"{_shown(name)} may {claim}.", evidence, *backing, is_backed=bool(backing), column=name)


def _about_a_key(column: Mapping[str, Any], stats: Mapping[str, Any]) -> Hypothesis | None:
    name, distinct = column["name"], column["distinct"]
    present = round(stats["rows"] * (1 - column["null_rate"]))
    if distinct < _LEAST_KEYS or column["type"] == "time":
        return None
    about = "about " if column.get("distinct_is_estimate") else ""
    counts = f"It has {about}{distinct:,} distinct values in {present:,} rows."
    if distinct < _NEARLY_UNIQUE * present and (sign := names.sign("entity", name)):
        if stats.get("group"):
            return None
        detail = f"Rows that share {_shown(name)} may be on both sides of the split. Check it with --group."
        backing = ["The test file has the column too."] if column.get("in_test") else []
        evidence = f'Its name has "{sign}".', counts, *backing
        return propose("shared_key", detail, *evidence, is_backed=bool(backing), column=name)
    if 2 * distinct >= present and (sign := names.sign("identifier", name)):
        detail = f"{_shown(name)} may be an identifier, by which a model can remember rows."
        return propose("identifier", detail, f'Its name has "{sign}".', counts, column=name)
    return None
