"""Adds runs up."""

from collections.abc import Sequence
from dataclasses import replace

from leakward.inspection.runs import ending
from leakward.inspection.tally import Tally
from leakward.model.run import Run


def merge(imported: Run, shards: Sequence[tuple[str, Run]], *, has_recordings: bool) -> Run:
    """``imported`` with the shards, each beside its file.

    The whole has finished well only if they all have, and is as old as the oldest.
    """
    runs = [imported, *(run for _, run in shards)]
    tally = Tally()
    for run in runs:
        tally.add_run(run)
    observers = runs if has_recordings or not shards else runs[1:]
    modes, programs = {run.mode for run in observers}, {run.program for run in observers}
    statuses = [run.exit_status for run in runs]
    commits = sorted({run.commit for run in runs if run.commit})
    models = [run.ner for run in observers if run.ner]

    notices = [notice for run in runs for notice in run.notices]
    for file, run in shards:
        if run.exit_status != 0:
            outcome = "did not finish" if run.exit_status is None else ending(run.exit_status)
            notices.append(f"The run in {file} {outcome}.")
    if len(shards) > 1:
        notices.append(f"{len(shards)} saved runs were merged.")
    if len(commits) > 1:
        notices.append(f"The merged runs are of different commits: {', '.join(commit[:12] for commit in commits)}.")
    if 0 < len(models) < len(observers):
        notices.append("Only some of what was merged was read with `--ner`, so the whole does not claim it.")
    return replace(
        imported,
        created=min(run.created for run in runs),
        commit=commits[0] if len(commits) == 1 else None,
        program=programs.pop() if len(programs) == 1 else imported.program,
        mode=modes.pop() if len(modes) == 1 else "mixed",
        selection=any(run.selection for run in runs),
        ner=", ".join(sorted(set(models))) if len(models) == len(observers) else None,
        exit_status=None if None in statuses else next(filter(None, statuses), 0),
        requests=dict(sorted(tally.requests.items())),
        ignored=tuple(sorted({host for run in runs for host in run.ignored})),
        sightings=tally.sightings(),
        gaps=tally.gaps(),
        notices=tuple(dict.fromkeys(notices)),
    )
