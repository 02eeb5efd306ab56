"""Goes through the scanned files: all are searched for instructions, and those that train a model are read."""

import codecs
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from leakward.advice.hypotheses import instructions, programs, statements
from leakward.advice.hypotheses.kinds import propose
from leakward.advice.hypotheses.roles import roles
from leakward.catalog.learning import kinds
from leakward.model.advice import Hypothesis
from leakward.model.report import Report
from leakward.static.python import syntax
from leakward.static.python.notebooks import Cell, code_cells, script_cells

LARGEST_FILE = 16 << 20
MOST_CODE = 1 << 20
MOST_STATEMENTS = 5_000
MOST_PROGRAMS = 1_000
_TRAINS = re.compile(r"\.fit\(|cross_val|train_test_split")
_NO_LEAK = ("no_random_state", "notebook_out_of_order_execution", "parse_error")
_NAMED = 3
_GAPS = {
    "large": f"Not looked at, being over {LARGEST_FILE >> 20} MiB",
    "unreadable": "Not looked at in full, being no Python or notebook that could be read",
    "long": f"Not read for leaks, having over {MOST_CODE >> 20} MiB of code or {MOST_STATEMENTS:,} statements",
    "damaged": "Read around a syntax error",
    "many": f"Not read for leaks, coming after the first {MOST_PROGRAMS:,} that train a model",
}
_Places = set[tuple[int | None, int | None]]


def examine(report: Report, sources: Iterable[tuple[str, bytes]]) -> Iterator[Hypothesis | str]:
    survey = _Survey(report)
    for file, content in sources:
        try:
            yield from survey.look(file, content)
        except Exception:  # one file that cannot be read must not hide the rest
            survey.gaps["unreadable"].append(file)
    yield from survey.notices()


class _Survey:
    def __init__(self, report: Report) -> None:
        self.gaps: dict[str, list[str]] = defaultdict(list)
        self._counts: Counter[str] = Counter()
        self._wants_leaks = report.stats.get("rules") != "privacy"
        self._reported: dict[str | None, _Places] = defaultdict(set)
        for finding in report.findings:
            if finding.kind in kinds() and finding.kind not in _NO_LEAK:
                self._reported[finding.file].add((finding.cell, finding.line))
                for step in finding.trace:
                    self._reported[step.file].add((step.cell, step.line))

    def look(self, file: str, content: bytes) -> Iterator[Hypothesis]:
        if len(content) > LARGEST_FILE:
            self.gaps["large"].append(file)
            return
        is_notebook = file.lower().endswith(".ipynb")
        texts = list(_all_cells(content)) if is_notebook else [Cell(0, _decoded(content))]
        yield from _instructions(file, texts)
        self._counts["searched"] += 1
        if not self._wants_leaks or not any(_TRAINS.search(each.source) for each in texts):
            return
        if self._counts["read"] >= MOST_PROGRAMS:
            self.gaps["many"].append(file)
        elif sum(len(each.source) for each in texts) > MOST_CODE:
            self.gaps["long"].append(file)
        else:
            yield from self._read(file, code_cells(content) if is_notebook else _script(texts[0].source))

    def _read(self, file: str, cells: list[Cell]) -> Iterator[Hypothesis]:
        found = list(islice(statements.read(cells), MOST_STATEMENTS + 1))
        if len(found) > MOST_STATEMENTS:
            self.gaps["long"].append(file)
            return
        self._counts["read"] += 1
        if any(syntax.first_error(syntax.parse(cell.source.encode(errors="replace"))) for cell in cells):
            self.gaps["damaged"].append(file)
        reported = self._reported[file]
        said = {
            each
            for each in found
            if each.is_ignored or any((each.cell, line) in reported for line in range(each.line, each.last_line + 1))
        }
        yield from programs.examine(file, roles(found), said)

    def notices(self) -> Iterator[str]:
        searched, read = self._counts["searched"], self._counts["read"]
        if not searched:
            yield "No source code was looked at, so the model was not used."
        elif self._wants_leaks:
            yield (
                f"Source files searched for instructions to a model: {searched:,}. Those that fit, split or "
                f"cross-validate were also read for leaks, each by itself: {read:,}."
            )
        else:
            yield (
                f"Source files searched for instructions to a model: {searched:,}. None was read for leaks into "
                "machine learning, since only the privacy rules were asked for."
            )
        for gap, files in self.gaps.items():
            more = f" and {len(files) - _NAMED:,} more" if len(files) > _NAMED else ""
            yield f"{_GAPS[gap]}: {', '.join(files[:_NAMED])}{more}."


def _decoded(content: bytes) -> str:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16" if is_wide else "utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def _script(source: str) -> list[Cell]:
    """As one piece, so that its lines are the file's."""
    return [Cell(0, "".join(cell.source for cell in script_cells(source)))]


def _all_cells(content: bytes) -> Iterator[Cell]:
    """As they are written, and Markdown too, which is where a note to a reader would be."""
    notebook = json.loads(content)
    sheets = [notebook] if "cells" in notebook else notebook["worksheets"]
    for number, cell in enumerate((cell for sheet in sheets for cell in sheet["cells"]), 1):
        yield Cell(number, "".join(cell.get("source", cell.get("input", ""))))


def _instructions(file: str, cells: list[Cell]) -> Iterator[Hypothesis]:
    detail = "Some text reads like an instruction to a model."
    for cell in cells:
        by_line: dict[int, list[str]] = defaultdict(list)
        for found in instructions.find(cell.source):
            by_line[found.line].append(found.evidence)
        for line, evidence in by_line.items():
            yield propose(
                "instruction_text", detail, *evidence, key=evidence[0], file=file, line=line, cell=cell.number or None
            )
