"""Compares two folders of images, from listing them to the report."""

from pathlib import Path

from leakward.datasets.images import findings
from leakward.datasets.images.listing import list_both
from leakward.datasets.images.matching import Progress, Sketched, exact_copies, in_threads, near_copies, quietly, sketch
from leakward.model.finding import BlindSpot
from leakward.model.report import Report


def compare_folders(train: Path, test: Path, *, created: str, progress: Progress = lambda *_: None) -> Report:
    listings = list_both(train, test)
    scope = train.as_posix(), test.as_posix()
    spots = [findings.closed(*folder) for listing in listings for folder in listing.closed]
    with quietly():
        ours = _read(listings[0].files, "Reading training images", spots, progress)
        theirs = _read(listings[1].files, "Reading test images", spots, progress)
        exact = exact_copies(ours, theirs)
        near = near_copies(ours, theirs, progress) if ours else []
        found = [findings.exact_overlap(exact, len(theirs), scope)] if exact else []
        found += [findings.near_overlap(near, len(theirs), scope)] if near else []
    return Report(
        created=created,
        stages=(),
        scope=scope,
        findings=tuple(found),
        blind_spots=tuple(spots),
        stats={
            "train_images": len(ours),
            "test_images": len(theirs),
            "exact_copies": findings.copied(exact),
            "near_copies": findings.copied(near),
        },
    )


def _read(files: tuple[Path, ...], doing: str, spots: list[BlindSpot], progress: Progress) -> list[Sketched]:
    images = []
    for done, (path, result) in enumerate(zip(files, in_threads(sketch, files), strict=True), 1):
        if isinstance(result, Sketched):
            images.append(result)
            spots += [findings.further_frames(path)] if result.frames else []
        else:
            spots.append(findings.unread(path, result))
        progress(doing, done, len(files))
    return images
