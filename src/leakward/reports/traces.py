"""The way of data through source code, as the formats show it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leakward.model.flow import Flow, Step
from leakward.model.terms import Stage, Status

_ROLES = ("held out", *"loaded ordered learned splitter split tuned validated trained predicted evaluated".split())


class Hop(NamedTuple):
    role: str
    """Of a flow: ``source``, ``sink``, or nothing for what is between them."""
    place: str
    text: str


def place(step: Step) -> str:
    return f"{step.file}:{step.line}" if step.cell is None else f"{step.file}, cell {step.cell}, line {step.line}"


def hops(trace: Sequence[Step], *, ends_only: bool = False) -> Iterator[Hop]:
    told = [step.text.partition(": ") for step in trace]
    if all(role in _ROLES and text for role, _, text in told):  # of a pipeline rule, whose steps say what they are
        yield from (Hop(role, place(step), text) for step, (role, _, text) in zip(trace, told, strict=True))
        return
    for index, step in enumerate(trace):
        role = "sink" if index == len(trace) - 1 else "" if index else "source"
        if role or not ends_only:
            yield Hop(role, place(step), step.text)


def is_compliant(flow: Flow) -> bool:
    """It is in source code and passes without the lock, so a reader is shown why."""
    return Stage.CODE in flow.stages and flow.status in (Status.ALLOWED, Status.SANITIZED)


def grounds(flow: Flow) -> list[str]:
    """Why a compliant flow passes."""
    lines = [f"Rule {flow.rule}" + (f": {flow.reason}" if flow.reason else "")] if flow.rule else []
    if not flow.rule and flow.status is Status.ALLOWED:
        lines.append("No rule applies, and the default is allow")
    if required := flow.sanitizers.required:
        lines.append(f"Required sanitizers: {' or '.join('any' if name == '*' else name for name in required)}")
    if flow.sanitizers.observed:
        lines.append(f"Observed sanitizers: {', '.join(flow.sanitizers.observed)}")
    return lines
