"""``leakward images``."""

import os
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from leakward.cli.options import Reporting, reporting
from leakward.cli.output import exit_status, show
from leakward.cli.progress import progress_bar
from leakward.model.errors import missing_extra


@reporting
def images(
    options: Reporting,
    train: Annotated[Path, Argument(metavar="TRAIN", help="The folder of training images.")],
    test: Annotated[Path, Argument(metavar="TEST", help="The folder of test images.")],
) -> None:
    """Find test images that are exact or near copies of training images."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's own threads would compete with ours
    try:
        from leakward.datasets.images.comparing import compare_folders
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != "PIL":
            raise
        raise missing_extra("comparing images", "images") from None
    from leakward.store.stamps import now

    with ExitStack() as stack:
        report = compare_folders(train, test, created=now(), progress=progress_bar(stack, "Finding images"))
    report = replace(report, gate=options.gate)
    show(report, options, summary=options.output is not None)
    raise Exit(exit_status(report, options))
