"""``leakward publish``."""

import json
import os
import re
from pathlib import Path
from typing import Annotated

from typer import Option

from leakward.cli.options import Configs, FailOn, Reporting
from leakward.cli.output import say
from leakward.model.errors import InputError

_OUTCOMES = {
    "current": "uploaded.",
    "late": "uploaded, but not counted: the server has a run that is as new or newer. Record or scan again.",
    "duplicate": "the server has this run already. For a new result, record or scan again.",
}
_PARTIAL = (
    "Publish a `leakward scan` without paths and a run of all tests, of one commit, with each stage published before."
)


def publish(
    server: Annotated[
        str | None, Option(metavar="URL", envvar="LEAKWARD_SERVER", help="Where `leakward serve` runs.")
    ] = None,
    project: Annotated[
        str | None, Option(metavar="ID", envvar="LEAKWARD_PROJECT", help="Its token is read from LEAKWARD_TOKEN.")
    ] = None,
    slug: Annotated[str | None, Option(metavar="NAME", help="Also make the page public, at /a/NAME.")] = None,
    unpublish: Annotated[bool, Option("--unpublish", help="Only take the page down.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Print what would be sent, and send nothing.")] = False,
    config: Configs = None,
    fail_on: Annotated[FailOn, Option(metavar="low|medium|high", help="The least severity that fails.")] = FailOn.HIGH,
    fail_under: Annotated[int | None, Option(min=0, max=100, metavar="N", help="Fail on a lower trust score.")] = None,
) -> None:
    """Upload a summary of the latest run and scan to a trust page."""
    from leakward.cli.summarizing import summarize
    from leakward.cli.uploading import Remote
    from leakward.model.summary import SLUG

    if fail_on in (FailOn.NONE, FailOn.CRITICAL):
        raise InputError("a published check cannot be milder than --fail-on high.")
    if slug is not None and unpublish:
        raise InputError("--slug and --unpublish disagree. Give one of them.")
    if slug is not None and not re.fullmatch(SLUG, slug):
        raise InputError("--slug takes up to 64 lower-case letters, digits and inner hyphens, like support-bot.")
    remote = None if dry_run else Remote(server, project, os.environ)
    if unpublish:
        if remote:
            remote.call("DELETE", "publish", None, "slug")
        return say("the page is down. Its runs are kept." if remote else "would take the page down.")

    summary, trouble = summarize(Path.cwd(), config or (), Reporting(fail_on=fail_on, fail_under=fail_under).gate)
    if trouble:
        say(f"there is no result, and the summary says so: {trouble}")
    body, choice = summary.model_dump_json(indent=2) + "\n", json.dumps({"slug": slug})
    if remote is None:
        print(body, end="", flush=True)
        return say(f"would send this, and then {choice}." if slug else "would send this.")
    receipt = remote.call("POST", "runs", body, "outcome", "state", "color")
    outcome = _OUTCOMES.get(str(receipt["outcome"]), _OUTCOMES["current"])
    say(f"{outcome} The project stands at: {receipt['state']} ({receipt['color']}).")
    if receipt["state"] == "partial":
        say(_PARTIAL)
    if slug:
        remote.call("POST", "publish", choice, "slug")
        print(f"{remote.address}/a/{slug}")
    return None
