"""``leakward audit``."""

import os
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from leakward.cli.options import Reporting, reporting
from leakward.cli.output import exit_status, say, show
from leakward.cli.progress import progress_bar
from leakward.model.errors import InputError, nearest


@reporting
def audit(
    options: Reporting,
    train: Annotated[str, Argument(help="The training rows: a file, a glob or a folder.")],
    target: Annotated[str, Option(metavar="COLUMN", help="The label.")],
    test: Annotated[str | None, Option(metavar="FILE", help="The held-out rows, to compare with.")] = None,
    group: Annotated[str | None, Option(metavar="COLUMN", help="Whom a row is about, such as a patient.")] = None,
    time: Annotated[str | None, Option(metavar="COLUMN", help="The moment of each row's prediction.")] = None,
    threshold: Annotated[float, Option(metavar="SCORE", help="From which score one feature is questioned.")] = 0.95,
    known: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Save in the config that it is known when you predict.")
    ] = None,
    date_order: Annotated[str | None, Option(metavar="day|month", help="What comes first in 01/02/2024.")] = None,
    decimal: Annotated[str | None, Option(metavar=".|,", help="The decimal mark.")] = None,
    engine: Annotated[str, Option(metavar="duckdb|spark", help="What runs the checks.")] = "duckdb",
    master: Annotated[str | None, Option(metavar="URL", help="Spark's master.")] = None,
    arena: Annotated[bool, Option("--arena", help="Train models with and without what is flagged.")] = False,
    models: Annotated[Path | None, Option(metavar="FOLDER", help="For the best of them.  [default: models]")] = None,
    tracking: Annotated[str | None, Option(metavar="URI", help="MLflow's store.  [default: in .leakward]")] = None,
) -> None:
    """Look for leakage in a table, and between it and its test rows."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its matrices are small, and idle threads spin
    from leakward.auditor import checked
    from leakward.datasets.tables.table import Options, key
    from leakward.policy.project import open_project

    if arena:
        from leakward.arena import require

        require()
    elif models or tracking:
        raise InputError("--models and --tracking are for --arena. Give that too.")
    project = open_project(Path.cwd(), options.config or ())
    policy = replace(project.policy, known_columns=(*project.policy.known_columns, *(known or ())))
    with ExitStack() as stack:
        chosen = Options(target, group, time, date_order, decimal)
        report = checked(train, test, chosen, policy, threshold, engine, master, progress_bar(stack, "Reading"))
    if known:
        from leakward.policy.answers import save_known

        names = {key(column["name"]): column["name"] for column in report.stats["column_stats"]}
        if unknown := next((name for name in known if key(name) not in names), None):
            raise InputError(f"there is no column '{unknown}' for --known. {nearest(unknown, names.values())}")
        say(f"saved the answer in {save_known(project.root, [names[key(name)] for name in known])}")
    if arena:
        from leakward.arena.comparing import compare

        with ExitStack() as stack:
            progress, folder = progress_bar(stack, "Training"), models or Path("models")
            result = compare(
                train, test, chosen, report, root=project.root, models=folder, tracking=tracking, progress=progress
            )
        report = replace(report, arena=result)
    report = replace(report, gate=options.gate)
    show(report, options, summary=options.output is not None)
    raise Exit(exit_status(report, options))
