"""The options that every reporting command takes."""

import functools
import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from leakward.model.errors import InputError
from leakward.model.report import Gate
from leakward.model.terms import Severity
from leakward.reports import Format

Configs = Annotated[
    list[Path] | None,
    Option(
        "--config", "--policy", metavar="FILE", help="A config to load after the nearest leakward.yaml. Repeatable."
    ),
]
FormatChoice = Annotated[Format | None, Option("--format", help="[default: by the suffix of --output, else text]")]
JsonFlag = Annotated[bool, Option("--json", help="Short for --format json.")]
OutputFile = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to a file instead.")]
AllowIncomplete = Annotated[bool, Option("--allow-incomplete", help="Exit 0, not 3, on blind spots.")]


class FailOn(StrEnum):
    NONE = "none"
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"


def chosen_format(given: Format | None, as_json: bool, output: Path | None) -> Format:
    if as_json and given not in (None, Format.JSON):
        raise InputError(f"--json and --format {given} disagree. Give one of them.")
    if as_json or given:
        return given or Format.JSON
    suffix = output.suffix.lower().lstrip(".") if output else ""
    return Format(suffix) if suffix in list(Format) else Format.TEXT


@dataclass(frozen=True, slots=True)
class Reporting:
    config: Configs = None
    format: FormatChoice = None
    json: JsonFlag = False
    output: OutputFile = None
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write the HTML report.")] = None
    sarif: Annotated[Path | None, Option(metavar="FILE", help="Also write SARIF.")] = None
    badge: Annotated[Path | None, Option(metavar="FILE", help="Also write an SVG badge.")] = None
    fail_on: Annotated[FailOn | None, Option(help="The least severity that fails.  [default: high]")] = None
    fail_under: Annotated[int | None, Option(min=0, max=100, metavar="N", help="Fail on a lower trust score.")] = None
    allow_incomplete: AllowIncomplete = False
    explain: Annotated[bool, Option("--explain", help="Say what each kind of finding means.")] = False
    intelligence: Annotated[bool, Option("--intelligence", help="Group findings by cause, and rank the fixes.")] = False
    ai: Annotated[bool, Option("--ai", help="Add experimental hypotheses, offline.")] = False
    llm: Annotated[bool, Option("--llm", help="Have a language model explain the findings.")] = False
    ai_llm: Annotated[bool, Option("--ai-llm", help="--ai, and have a language model explain those.")] = False
    llm_url: Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible API.  [default: Ollama]")] = None
    llm_model: Annotated[str | None, Option(metavar="NAME", help="The model to ask there.")] = None

    def check(self) -> None:
        """Refuses what is wrong before any work is done."""
        chosen_format(self.format, self.json, self.output)
        if self.llm or self.ai_llm:
            from leakward.advice.llm import Endpoint

            Endpoint.of(self.llm_url, self.llm_model, os.environ)
        elif self.llm_url or self.llm_model:
            raise InputError("--llm-url and --llm-model are for --llm and --ai-llm. Give one of those too.")

    @property
    def main_format(self) -> Format:
        return chosen_format(self.format, self.json, self.output)

    @property
    def gate(self) -> Gate:
        fail_on = self.fail_on or FailOn.HIGH
        return Gate(None if fail_on is FailOn.NONE else Severity(fail_on), self.fail_under)

    @property
    def names_a_gate(self) -> bool:
        return self.fail_on not in (None, FailOn.NONE) or self.fail_under is not None


def reporting(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the fields of ``Reporting`` as options, and hands them to it as ``options``."""
    shared = inspect.signature(Reporting).parameters
    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "options"]
    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*own, *shared.values())]

    @functools.wraps(command)
    def with_options(**given: Any) -> None:
        options = Reporting(**{name: given.pop(name) for name in shared})
        options.check()
        command(options, **given)

    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options
