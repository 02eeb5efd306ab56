"""``leakward baseline``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from leakward.cli.options import Configs
from leakward.cli.output import say
from leakward.model.errors import InputError
from leakward.reports import printable

if TYPE_CHECKING:
    from leakward.policy.lock import Lock


def baseline(
    config: Configs = None,
    prune: Annotated[bool, Option("--prune", help="Also drop entries that a full run no longer shows.")] = False,
    blind_spots: Annotated[bool, Option("--blind-spots", help="Also accept the run's blind spots.")] = False,
) -> None:
    """Accept the flows of the latest run and scan into leakward.lock."""
    from leakward.catalog.detection import NerSettings
    from leakward.cli.judged import saved_observations
    from leakward.policy.baseline import changes, left_open, updated
    from leakward.policy.lock import Lock
    from leakward.policy.lockfile import write_lock
    from leakward.policy.project import open_project
    from leakward.policy.textfile import shown

    project = open_project(Path.cwd(), config or ())
    observed, before = saved_observations(project), project.lock or Lock()
    after = updated(observed, project.policy, before, prune=prune, blind_spots=blind_spots)
    doubtful = prune and "test" in observed.stages and "ner" not in observed.tiers and _drops_names(before, after)
    if doubtful and project.policy.detection.ner != NerSettings():
        raise InputError(
            "--prune would drop names or addresses on the strength of a run without the model that the config sets. "
            "The lock is unchanged. Record the run with --ner."
        )
    write_lock(project.lock_path, after)

    lines = changes(before, after)
    for line in lines:
        print(printable(line))
    name = shown(project.lock_path)
    print(
        f"Wrote {name}. Review it and commit it." if lines or not project.lock else f"{name} is up to date.", flush=True
    )
    for warning in left_open(observed, project.policy, after):
        say(warning)
    if leaks := sum(finding.kind != "parse_error" for finding in observed.findings):
        say(
            f"the lock holds only flows, so the {leaks} findings of the pipeline rules stay. Fix them, or ignore "
            "each with a comment."
        )
    if doubtful:
        say("names or addresses were dropped. If you use --ner, undo that: this run was recorded without it.")


def _drops_names(before: "Lock", after: "Lock") -> bool:
    """The lock does not say which tier saw a flow, but a model sees only these."""
    return any(
        key not in after.flows or not entry.fields <= after.flows[key].fields
        for key, entry in before.flows.items()
        if key.data in ("person_name", "address")
    )
