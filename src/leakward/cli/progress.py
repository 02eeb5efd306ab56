"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable
from contextlib import ExitStack


def progress_bar(stack: ExitStack, first: str) -> Callable[[str, int, int], None]:
    if not sys.stderr.isatty():
        return lambda *_: None
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task(first, total=None)
    return lambda doing, done, total: bar.update(task, description=doing, completed=done, total=total)
