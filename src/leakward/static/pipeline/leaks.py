"""From the runs of all programs to the leaks of a scan."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from leakward.model.scan import Leak
from leakward.model.terms import Severity
from leakward.static import ir
from leakward.static.pipeline.findings import Found
from leakward.static.pipeline.programs import Results
from leakward.static.places import Places

_ABOUT_CV = ("preprocess_outside_cv", "resample_outside_cv")
_IMPORT = re.compile(rb"\b(?:from|import)[ \t]+([\w., \t]+)")


def with_importers(files: Sequence[str], learning: set[str], content: Callable[[str], bytes]) -> list[str]:
    """The files that mention a learning library, and those that may import one of them. Some too many do no harm."""
    chosen, new = set(learning), learning
    imports = {f: set(re.findall(rb"\w+", b" ".join(_IMPORT.findall(content(f))))) for f in files if f not in chosen}
    while new:
        paths = [PurePosixPath(file) for file in new]
        names = {
            (path.parent.name if path.stem == "__init__" else path.stem).encode(errors="replace") for path in paths
        }
        new = {file for file, words in imports.items() if file not in chosen and not names.isdisjoint(words)}
        chosen |= new
    return [file for file in files if file in chosen]


def leaks(results: Mapping[str, Results], places: Places) -> Iterator[Leak]:
    called = {key for found in results.values() for key in found.called}
    # A module's own code is judged in the programs that import it too, since they may go on to score its models.
    imported = {f"{file}::" for found in results.values() for file in found.imported}
    best: dict[object, tuple[Found, str]] = {}
    for file, result in results.items():
        for key, items in result.found.items():
            for item in items if key not in called else ():
                if key in imported and item.kind in ("evaluated_on_training_data", "no_independent_test"):
                    continue
                where = item.cause or item.at
                cause = (where.unit, where.line, _group(item))
                if cause not in best or _weight(item) > _weight(best[cause][0]):
                    best[cause] = item, file
    once: dict[object, tuple[Found, str]] = {}
    for item, file in sorted(best.values(), key=lambda pair: _weight(pair[0]), reverse=True):
        once.setdefault((item.at.unit, item.at.line, _group(item)), (item, file))
    placed = sorted(once.values(), key=lambda pair: (_order(places, pair[0]), pair[0].kind))
    counts: Counter[tuple[str, ...]] = Counter()
    for item, file in placed:
        at = places.step(item.at)
        identity = item.kind, at.file, ir.name_of(item.at.unit), at.text
        counts[identity] += 1
        yield Leak(
            kind=item.kind,
            severity=item.severity,
            detail=item.detail,
            at=at,
            key=f"{identity[2]}:{at.text}:{counts[identity]}",
            found_in=file,
            trace=tuple(map(places.step, item.trace)),
            waivers=places.waivers(item.at),
        )


def _group(item: Found) -> str:
    """One step that learns is one finding, however many splits and models come after it."""
    return "learned" if item.cause and item.kind != "evaluated_on_training_data" else item.kind


def _weight(item: Found) -> tuple[int, bool, int]:
    return item.severity.rank, item.kind not in _ABOUT_CV, min(len(item.trace), 3)


def _order(places: Places, item: Found) -> tuple[str, int, int]:
    at = places.step(item.at)
    return at.file, at.cell or 0, at.line


def out_of_order(file: str, layout: ir.Layout, places: Places) -> Iterator[Leak]:
    starts = {number: line for line, number in layout.cells}
    for (above, earlier), (cell, turn) in pairwise(layout.turns):
        if turn <= earlier:
            at = places.at(file, starts[cell], "")
            yield Leak(
                kind="notebook_out_of_order_execution",
                severity=Severity.LOW,
                detail=f"Cell {cell} has execution count {turn}, and cell {above} above it has {earlier}.",
                at=at,
                key="",
                found_in=file,
                trace=(),
                waivers=places.waivers_at(file, starts[cell]),
            )
            return
