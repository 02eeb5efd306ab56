"""Puts copies, and files that were not compared, into words."""

from collections.abc import Sequence
from pathlib import Path

from leakward.datasets.images.decoding import OversizedError, UnreadableError, thumbnail
from leakward.datasets.images.matching import Copy, in_threads
from leakward.model.exhibits import Pair, Picture
from leakward.model.finding import BlindSpot, Finding
from leakward.model.fingerprint import fingerprint
from leakward.model.terms import Severity

_NAMED, _PICTURED = 3, 100


def exact_overlap(copies: Sequence[Copy], tests: int, scope: tuple[str, str]) -> Finding:
    return Finding(
        kind="split_overlap",
        severity=Severity.HIGH,
        detail=_detail(copies, tests, "an exact copy"),
        why="A model can recall an image that it was trained on, so its score on the test images is too high.",
        fix="Remove these images from one of the folders, and remove duplicates before you split.",
        pairs=_pairs(copies),
        fingerprint=fingerprint("split_overlap", *scope),
    )


def near_overlap(copies: Sequence[Copy], tests: int, scope: tuple[str, str]) -> Finding:
    return Finding(
        kind="near_duplicate_overlap",
        severity=Severity.HIGH if copied(copies) * 100 >= tests else Severity.MEDIUM,
        detail=_detail(copies, tests, "a near copy"),
        why="A resized, recompressed, flipped or cropped copy of a training image is not new to the model, so its "
        "score on the test images is too high.",
        fix="Look at the pairs with --html FILE, and keep all versions of a picture in one folder. "
        "Split first, and augment afterwards.",
        pairs=_pairs(copies),
        fingerprint=fingerprint("near_duplicate_overlap", *scope),
    )


def copied(copies: Sequence[Copy]) -> int:
    return len({copy.test for copy in copies})


def unread(path: Path, error: UnreadableError) -> BlindSpot:
    if isinstance(error, OversizedError):
        return _spot("oversized_image", path, f"was not compared: {error}", "Scale it down, or remove it.")
    return _spot("unreadable_image", path, f"was not compared: {error}", "Save it as PNG or JPEG, or remove it.")


def closed(folder: Path, reason: str) -> BlindSpot:
    return _spot("unreadable_image", folder, f"could not be listed: {reason}", "Make the folder readable.")


def further_frames(path: Path) -> BlindSpot:
    return _spot("unread_frames", path, "has several frames, and only the first was compared", "Save each as a file.")


def _spot(kind: str, path: Path, what: str, fix: str) -> BlindSpot:
    return BlindSpot(kind=kind, detail=f"{_name(path)} {what}.", where=_name(path), fix=fix)


def _name(path: Path) -> str:
    """A name that is not UTF-8 could not be written to a report."""
    return path.as_posix().encode(errors="backslashreplace").decode()


def _detail(copies: Sequence[Copy], tests: int, what: str) -> str:
    count = copied(copies)
    share = f"{count / tests:.1%}" if count * 1000 >= tests else "under 0.1%"
    named = [f"{_name(copy.test)} matches {_name(copy.train)} ({copy.note})" for copy in copies[:_NAMED]]
    if more := len(copies[_NAMED:]):
        named.append(f"and {more:,} more, which --json lists")
    return (
        f"{count:,} of {tests:,} test image{'s' * (tests != 1)} ({share}) {'has' if count == 1 else 'have'} {what} "
        f"among the training images: {'; '.join(named)}."
    )


def _pairs(copies: Sequence[Copy]) -> tuple[Pair, ...]:
    shown = list({path for copy in copies[:_PICTURED] for path in (copy.train, copy.test)})
    thumbnails = dict(zip(shown, in_threads(thumbnail, shown), strict=True))

    def picture(path: Path, place: int) -> Picture:
        return Picture(_name(path), thumbnails[path] if place < _PICTURED else b"")

    return tuple(Pair(picture(copy.train, n), picture(copy.test, n), copy.note) for n, copy in enumerate(copies))
