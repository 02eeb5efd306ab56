"""Hypotheses about one file that trains a model, from rules on names and from the model."""

from collections.abc import Iterator, Sequence
from typing import Any

from leakward.advice.hypotheses import classifier, names
from leakward.advice.hypotheses.features import PLACES
from leakward.advice.hypotheses.kinds import propose
from leakward.advice.hypotheses.quoting import HIDDEN, key, quote
from leakward.advice.hypotheses.roles import Role, cross_validates, is_split
from leakward.advice.hypotheses.statements import Call, Statement, bare
from leakward.model.advice import Hypothesis

_GUESSED = {
    "learned_from_held_out": "This step may learn from rows that are held out.",
    "train_test_overlap": "Rows that a model is trained on may also be among those that it is scored on.",
}
_IN_THE_INPUTS = {
    "target_proxy": "may be made from the target",
    "future_information": "may be recorded after the moment of the prediction",
    "identifier": "may be an identifier",
}
_SHIFTS = ("shift", "diff", "pct_change")
_KEEP_ROWS = ("transform", "cumsum", "cumcount", "rolling", "expanding", *_SHIFTS)
_SHUFFLERS = ("train_test_split", "KFold", "StratifiedKFold", "ShuffleSplit", "StratifiedShuffleSplit")
_REMOVES = ("drop", "pop", "remove", "difference")


def examine(file: str, program: Sequence[Role], said: set[Statement]) -> Iterator[Hypothesis]:
    """``said`` are the statements that a finding or an ignore comment has dealt with."""
    statements = [role.statement for role in program]
    labels = [each for each in statements if _is_a_label(each)]
    targets = [each.strings[0] for each in labels if each.rebinds and len(each.strings) == 1]
    # A column that is dropped anywhere, or is the label, is taken to stay out of the features.
    removing = [each for each in statements if any(call.name in _REMOVES for call in each.calls)]
    left_out = {name for each in (*labels, *removing) for name in each.strings}
    fresh = [role for role in program if role.feeds and role.statement not in said]
    for statement in (role.statement for role in fresh):
        yield from _looks_ahead(file, statement, left_out)
        yield from _named_inputs(file, statement, targets, left_out)
    yield from _shared_keys(file, statements, fresh)
    yield from _guessed(file, program, said)


def _at(file: str, statement: Statement) -> dict[str, Any]:
    return {"file": file, "line": statement.line, "cell": statement.cell}


def _is_a_label(statement: Statement) -> bool:
    written = statement.written_keys or tuple(map(bare, statement.writes))
    return any(names.sign("label", name) for name in written)


def _looks_ahead(file: str, statement: Statement, left_out: set[str]) -> Iterator[Hypothesis]:
    # To shift a column back is also how a label is made.
    if not statement.written_keys or _is_a_label(statement) or left_out.intersection(statement.written_keys):
        return
    if reason := next(filter(None, map(_reads_later_rows, statement.calls)), ""):
        shown = quote(statement.node)
        detail = "A column that seems to reach the model is made from later rows."
        yield propose("future_information", detail, shown, reason, key=shown, is_backed=True, **_at(file, statement))


def _reads_later_rows(call: Call) -> str:
    if call.name in _SHIFTS and call.keywords.get("periods", call.first).startswith("-"):
        return f"With a negative period, {call.name} reads the rows that follow."
    if call.name == "rolling" and call.keywords.get("center") == "True":
        return "Half of a centred window lies in the rows that follow."
    return ""


def _named_inputs(file: str, statement: Statement, targets: list[str], left_out: set[str]) -> Iterator[Hypothesis]:
    is_a_list = statement.rebinds and all(call.name in ("copy", "to_numpy", "astype") for call in statement.calls)
    if not is_a_list or len(statement.writes) != 1 or not names.sign("inputs", bare(statement.writes[0])):
        return
    for place, name in enumerate(statement.strings):
        if name in left_out or not (suspicion := _suspicion(name, targets)):
            continue
        kind, evidence = suspicion
        shown = key(name) if key(name) != HIDDEN else f"Name {place + 1} of the list"
        detail = f"{shown} is among the features, and {_IN_THE_INPUTS[kind]}."
        yield propose(kind, detail, quote(statement.node), evidence, key=shown, **_at(file, statement))


def _suspicion(name: str, targets: list[str]) -> tuple[str, str] | None:
    if any(names.echoes(name, target) for target in targets[:10]):
        return "target_proxy", "Its name repeats that of the column that the label is taken from."
    for kind, sense in (("target_proxy", "answer"), ("future_information", "future"), ("identifier", "identifier")):
        # With no counts to go by, store_id may be a category. Only a key of a row or of a person is sure enough.
        is_a_category = kind == "identifier" and not (names.sign("entity", name) or names.sign("row", name))
        if not is_a_category and (sign := names.sign(sense, name)):
            return kind, f'Its name has "{sign}".'
    return None


def _shared_keys(file: str, statements: list[Statement], fresh: list[Role]) -> Iterator[Hypothesis]:
    calls = [call for each in statements for call in each.calls]
    if any("Group" in call.name or "groups" in call.keywords or call.name == "TimeSeriesSplit" for call in calls):
        return
    if not any(call.name in _SHUFFLERS and call.keywords.get("shuffle") != "False" for call in calls):
        return
    if not any(is_split(call) or cross_validates(call) for call in calls):
        return
    for statement in (role.statement for role in fresh if role.feeds - {"model"}):
        name = next((call.first for call in statement.calls if call.name == "groupby"), "")
        if (sign := names.sign("entity", name)) and any(call.name in _KEEP_ROWS for call in statement.calls):
            yield propose(
                "shared_key",
                f"Rows that share {key(name) if key(name) != HIDDEN else 'a key'} may be on both sides of the split.",
                quote(statement.node),
                f'Rows are grouped by a name that has "{sign}" and stay rows, so one value seems to have several.',
                "They go on to a split, and no splitter in the file knows of groups.",
                key=sign,
                is_backed=True,
                **_at(file, statement),
            )


def _guessed(file: str, program: Sequence[Role], said: set[Statement]) -> Iterator[Hypothesis]:
    """The likeliest of each kind, since one mistake shows in many statements."""
    guesses = [each for each in classifier.guesses(program, classifier.shipped()) if each.role.statement not in said]
    for kind, detail in _GUESSED.items():
        if best := max((each for each in guesses if each.kind == kind), key=lambda g: g.probability, default=None):
            signs = [f"What weighed most: {', '.join(best.signs)}."] if best.signs else []
            evidence = quote(best.role.statement.node), PLACES[best.place], *signs
            yield propose(kind, detail, *evidence, probability=best.probability, **_at(file, best.role.statement))
