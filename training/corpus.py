"""The model-labelled programs, and their statements as the model sees them."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from leakward.advice.hypotheses import features, statements
from leakward.advice.hypotheses.classifier import CLASSES
from leakward.advice.hypotheses.roles import Role, roles
from leakward.catalog.files import read
from leakward.static.python.notebooks import Cell

HERE = Path(__file__).parent
CLEAN, LEARNED, OVERLAP = CLASSES


class Program(NamedTuple):
    family: str
    frame: str
    source: str
    kind: str
    """Of its leak, or ``clean``."""

    def roles(self) -> list[Role]:
        return roles(list(statements.read([Cell(0, self.source)])))

    def examples(self) -> Iterator[tuple[frozenset[str], str]]:
        lines = self.source.split("\n")
        for role, _, present in features.describe(self.roles()):
            yield present, self.kind if lines[role.statement.line - 1].endswith(("# !", "# overlap")) else CLEAN


def programs() -> Iterator[Program]:
    written = read(HERE / "frames.yaml")
    for sort, families in read(HERE / "steps.yaml").items():
        for family, steps in families.items():
            for name, frame in written["frames"].items():
                kind = CLEAN if sort not in frame["leaks"] else LEARNED if sort == "learns" else OVERLAP
                yield from (Program(family, name, _filled(frame["code"], step, frame["data"]), kind) for step in steps)
    for family, sources in written["whole"].items():
        yield from (Program(family, family, each, OVERLAP if "# overlap" in each else CLEAN) for each in sources)


def _filled(code: str, step: str, data: str) -> str:
    indent = code.partition("$step")[0].rpartition("\n")[2]
    return code.replace("$step", step.replace("$d", data).replace("\n", f"\n{indent}"))
