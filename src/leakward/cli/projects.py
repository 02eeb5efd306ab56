"""``leakward projects``."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from leakward.cli.output import say
from leakward.reports import printable

DatabaseFile = Annotated[
    Path | None,
    Option(metavar="FILE", envvar="LEAKWARD_DATABASE", help="Of trust pages.  [default: .leakward/server.db]"),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]

projects = Typer(help="Manage the projects that may publish to this server.", no_args_is_help=True)


@projects.command()
def create(
    name: Annotated[str, Argument(metavar="NAME", help="Visitors of its page see it.")],
    database: DatabaseFile = None,
    as_json: AsJson = False,
) -> None:
    """Create a project, and print its id and its token."""
    from leakward.store import projects as store

    store.check_name(name)
    _hand_over(*store.create(_located(database, creating=True), name), as_json)


@projects.command("list")
def list_(database: DatabaseFile = None, as_json: AsJson = False) -> None:
    """List the projects."""
    from leakward.policy.textfile import shown
    from leakward.store import projects as store

    path = _located(database)
    listed = store.listed(path)
    if as_json:
        print(json.dumps([asdict(project) for project in listed], indent=2))
    elif not listed:
        say(f"{shown(path)} has no projects. Add one with `leakward projects create NAME`.")
    else:
        rows = [("ID", "RUNS", "PAGE", "NAME")]
        rows += [(each.id, str(each.runs), f"/a/{each.slug}" if each.slug else "-", each.name) for each in listed]
        width = max(len(page) for _, _, page, _ in rows)
        for project, runs, page, name in rows:
            print(printable(f"{project:16}  {runs:>6}  {page:{width}}  {name}"))


@projects.command()
def rotate(
    project: Annotated[str, Argument(metavar="ID")], database: DatabaseFile = None, as_json: AsJson = False
) -> None:
    """Give a project a new token, and end the old one."""
    from leakward.store import projects as store

    _hand_over(project, store.rotate(_located(database), project), as_json)


def _located(given: Path | None, *, creating: bool = False) -> Path:
    from leakward.policy.project import open_project
    from leakward.store import database
    from leakward.store.runs import prepare

    if given is None:
        root = open_project(Path.cwd()).root
        given = database.default_path(root)
        if creating:
            prepare(root)
    database.check(given)
    return given


def _hand_over(project: str, token: str, as_json: bool) -> None:
    text = f"LEAKWARD_PROJECT={project}\nLEAKWARD_TOKEN={token}"
    print(json.dumps({"id": project, "token": token}) if as_json else text, flush=True)
    say("the token is shown only now. Keep it among the secrets of the project's CI.")
