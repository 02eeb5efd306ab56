"""Goes through the scanned files: all are searched for instructions, and those that train a model are read."""

from collections import Counter
from collections.abc import Iterable, Iterator

from leakward.advice.hypotheses import instructions
from leakward.advice.hypotheses.kinds import propose
from leakward.model.advice import Hypothesis
from leakward.model.report import Report

LARGEST_FILE = 16 << 20


def examine(report: Report, sources: Iterable[tuple[str, bytes]]) -> Iterator[Hypothesis | str]:
    counts: Counter[str] = Counter()
    for file, content in sources:
        try:
            yield from _instructions(file, content)
            counts["searched"] += 1
        except Exception:
            counts["unreadable"] += 1
    yield f"{counts['searched']:,} source files were searched for instructions to a model."


def _instructions(file: str, content: bytes) -> Iterator[Hypothesis]:
    for found in instructions.find(content.decode(errors="replace")):
        detail = "Some text reads like an instruction to a model."
        yield propose("instruction_text", detail, found.evidence, key=found.evidence, file=file, line=found.line)
