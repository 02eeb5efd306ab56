"""Joins the commands into one program."""

import io
import sys
from typing import Annotated

import typer

from leakward.cli.baseline import baseline
from leakward.cli.check import check
from leakward.cli.demo import demo
from leakward.cli.detect import detect
from leakward.cli.evidence import evidence
from leakward.cli.explain import explain
from leakward.cli.import_ import import_
from leakward.cli.llm_proxy import llm_proxy
from leakward.cli.output import BAD_INPUT, say
from leakward.cli.proxy import proxy
from leakward.cli.report import report
from leakward.cli.run import run
from leakward.cli.scan import scan
from leakward.cli.vendors import vendors
from leakward.model.errors import InputError
from leakward.model.version import __version__

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # they print local variables, which may hold personal data
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="Exit status: 0 pass, 1 the gate failed, 2 bad usage or input, 3 something was not checked.",
)
app.command()(demo)
app.command()(scan)
app.command(context_settings={"allow_interspersed_args": False})(run)
app.command("import")(import_)
for command in (report, baseline, check, detect, vendors, explain, llm_proxy):
    app.command()(command)
app.command(context_settings={"allow_interspersed_args": False})(proxy)
app.command()(evidence)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"leakward {__version__}")
        raise typer.Exit


@app.callback()
def leakward(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find personal data going to third parties, and test data or labels leaking into machine learning."""


def start() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="leakward")
    except InputError as error:
        say(f"error: {error}")
        sys.exit(BAD_INPUT)
