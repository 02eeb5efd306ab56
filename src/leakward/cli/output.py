"""Where results and messages go, and the exit status that a verdict gives."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

from leakward.cli.advising import advised
from leakward.cli.options import Reporting
from leakward.model.errors import InputError
from leakward.model.report import Report
from leakward.model.terms import Verdict
from leakward.reports import Format, printable, render, render_badge

FAILED, BAD_INPUT, INCOMPLETE = 1, 2, 3


def say(message: str) -> None:
    print(f"leakward: {printable(message)}", file=sys.stderr)


def terminal(stream: TextIO) -> dict[str, Any]:
    """The ``color`` and ``width`` that suit a stream."""
    if not stream.isatty():
        return {"color": bool(os.environ.get("FORCE_COLOR")) and not os.environ.get("NO_COLOR"), "width": None}
    color = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return {"color": color, "width": os.get_terminal_size(stream.fileno()).columns or 80}


def deliver(text: str, path: Path | None, format: Format = Format.TEXT) -> None:
    """To a file, or else to standard output."""
    text = text if text.endswith("\n") else f"{text}\n"
    if path is None:
        if format is Format.TEXT:
            sys.stdout.write(text)
        else:  # a document is UTF-8 whatever the terminal's encoding
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from None
    say(f"wrote {path}")


def show(
    report: Report,
    options: Reporting,
    *,
    summary: bool = False,
    brief: bool = False,
    sources: Iterable[tuple[str, bytes]] = (),
) -> None:
    """With ``summary`` the text goes to standard error, and standard output gets only a format that was asked for."""
    format = options.main_format
    if summary or options.html or format is not Format.SARIF:  # which has no place for advice
        report = advised(report, options, sources)
    if summary:
        sys.stderr.write(render(report, Format.TEXT, explain=options.explain, brief=brief, **terminal(sys.stderr)))
    if not summary or options.output or format is not Format.TEXT:
        style = {} if options.output else terminal(sys.stdout)
        deliver(render(report, format, explain=options.explain, brief=brief, **style), options.output, format)
    if options.html:
        deliver(render(report, Format.HTML), options.html)
    if options.sarif:
        deliver(render(report, Format.SARIF), options.sarif)
    if options.badge:
        deliver(render_badge(report), options.badge)


def exit_status(report: Report, options: Reporting) -> int:
    if report.verdict is Verdict.FAIL:
        return FAILED
    return INCOMPLETE if report.verdict is Verdict.INCOMPLETE and not options.allow_incomplete else 0
