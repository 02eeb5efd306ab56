"""Decides between readings that overlap, so that one value gets one category."""

from bisect import bisect_left, bisect_right

from leakward.detection.rules import Candidate
from leakward.model.detection import Detection
from leakward.model.terms import Confidence


def best(candidates: list[Candidate], length: int) -> list[Detection]:
    """Of those that overlap, the one that ranks first. Between equals, the form that the catalogue lists first."""
    if len(candidates) == 1:
        return [candidates[0].detection]
    taken = bytearray(length)
    kept = []
    for found, _ in sorted(candidates, key=_rank):
        if taken.find(1, found.start, found.end) < 0:
            taken[found.start : found.end] = b"\1" * (found.end - found.start)
            kept.append(found)
    return sorted(kept, key=lambda found: found.start)


def with_cells(found: list[Detection], cells: list[Candidate], length: int) -> list[Detection]:
    """A table is a guess: its header may say better what a value is, but no cell swallows one of another category.

    A cell that is not labelled is a doubt. It lowers the very same reading, unless that is of high confidence.
    """
    doubts = {(each.category, each.start, each.end) for each, labelled in cells if not labelled}
    found = [
        Detection(each.category, each.start, each.end, Confidence.LOW, each.variant)
        if each.confidence is Confidence.MEDIUM and (each.category, each.start, each.end) in doubts
        else each
        for each in found
    ]
    firm = [each for each in found if each.confidence is not Confidence.LOW]
    starts, ends = [each.start for each in firm], [each.end for each in firm]

    def is_free(cell: Detection) -> bool:
        return all(
            (each.start, each.end) == (cell.start, cell.end)
            or (each.category == cell.category and cell.start <= each.start and each.end <= cell.end)
            for each in firm[bisect_right(ends, cell.start) : bisect_left(starts, cell.end)]
        )

    free = [cell for cell in cells if cell.labelled and is_free(cell.detection)]
    return best([*free, *(Candidate(each, labelled=False) for each in found)], length)


def _rank(candidate: Candidate) -> tuple[bool, int, int, bool]:
    found = candidate.detection
    return found.confidence is Confidence.LOW, found.start - found.end, -found.confidence.rank, not candidate.labelled
