"""Makes a hypothesis, so that none lacks its limitation or is worse than medium."""

from functools import cache
from pathlib import Path

from leakward.catalog.files import read
from leakward.model.advice import Hypothesis
from leakward.model.fingerprint import fingerprint
from leakward.model.terms import Severity

DATA = Path(__file__).parent / "data"


@cache
def limitations() -> dict[str, str]:
    return dict(read(DATA / "kinds.yaml"))


def propose(
    kind: str,
    detail: str,
    *evidence: str,
    key: str = "",
    is_backed: bool = False,
    probability: float | None = None,
    file: str | None = None,
    line: int | None = None,
    cell: int | None = None,
    column: str | None = None,
) -> Hypothesis:
    """One sign makes it low. It is medium if it ``is_backed`` by a second. ``key`` tells those of a file apart."""
    return Hypothesis(
        kind=kind,
        severity=Severity.INFO if kind == "instruction_text" else Severity.MEDIUM if is_backed else Severity.LOW,
        detail=detail,
        evidence=evidence,
        limitation=limitations()[kind],
        origin="rule" if probability is None else "model",
        probability=probability,
        file=file,
        line=line,
        cell=cell,
        column=column,
        fingerprint=fingerprint("hypothesis", kind, file, column, key),
    )
