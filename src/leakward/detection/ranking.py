"""Decides between readings that overlap, so that one value gets one category."""

from leakward.detection.rules import Candidate
from leakward.model.detection import Detection
from leakward.model.terms import Confidence


def best(candidates: list[Candidate], length: int) -> list[Detection]:
    """Of those that overlap, the one that ranks first. Between equals, the form that the catalogue lists first."""
    taken = bytearray(length)
    kept = []
    for found, _ in sorted(candidates, key=_rank):
        if taken.find(1, found.start, found.end) < 0:
            taken[found.start : found.end] = b"\1" * (found.end - found.start)
            kept.append(found)
    return sorted(kept, key=lambda found: found.start)


def with_cells(found: list[Detection], cells: list[Candidate], length: int) -> list[Detection]:
    """A table is a guess: its header may say better what a value is, but no cell swallows one."""
    spans = {(each.start, each.end) for each in found}
    taken = bytearray(length)
    for each in found:
        if each.confidence is not Confidence.LOW:
            taken[each.start : each.end] = b"\1" * (each.end - each.start)
    free = [
        cell
        for cell in cells
        if (span := (cell.detection.start, cell.detection.end)) in spans or taken.find(1, *span) < 0
    ]
    return best([*free, *(Candidate(each, labelled=False) for each in found)], length)


def _rank(candidate: Candidate) -> tuple[bool, int, int, bool]:
    found = candidate.detection
    return found.confidence is Confidence.LOW, found.start - found.end, -found.confidence.rank, not candidate.labelled
