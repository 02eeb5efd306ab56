"""Joins the commands into one program."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from leakward.cli.output import BAD_INPUT, say
from leakward.model.errors import InputError
from leakward.model.version import __version__

_COMMANDS = {
    name.rstrip("_").replace("_", "-"): name
    for name in """demo scan audit images run import_ report baseline check detect vendors explain llm_proxy proxy
    evidence serve projects publish""".split()
}
"""Each with the name of its module, and of the function or the group of commands in that."""
_TAKE_A_COMMAND = ("run", "proxy")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"leakward {__version__}")
        raise typer.Exit


def leakward(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find personal data going to third parties, and test data or labels leaking into machine learning."""


def program(first: str = "") -> typer.Typer:
    """With only one command, if the first argument names one. It starts sooner that way."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,  # they print local variables, which may hold personal data
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
        epilog="Exit status: 0 pass, 1 the gate failed, 2 bad usage or input, 3 something was not checked.",
    )
    app.callback()(leakward)
    for name in [first] if first in _COMMANDS else _COMMANDS:
        command = getattr(import_module(f"leakward.cli.{_COMMANDS[name]}"), _COMMANDS[name])
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
            continue
        settings = {"allow_interspersed_args": False} if name in _TAKE_A_COMMAND else None
        app.command(name, context_settings=settings)(command)
    return app


def start() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        program("".join(sys.argv[1:2]))(prog_name="leakward")
    except InputError as error:
        say(f"error: {error}")
        sys.exit(BAD_INPUT)
