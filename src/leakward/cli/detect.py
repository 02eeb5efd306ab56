"""``leakward detect``."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from leakward.cli.options import AllowIncomplete, Configs, FailOn, JsonFlag, OutputFile, Reporting
from leakward.cli.output import FAILED, INCOMPLETE, deliver, say
from leakward.model.errors import InputError
from leakward.model.finding import BlindSpot
from leakward.model.occurrence import Occurrence
from leakward.model.report import Report
from leakward.model.terms import Confidence, Verdict
from leakward.reports import Format, render


def detect(
    paths: Annotated[
        list[str] | None, Argument(metavar="[FILE_OR_FOLDER]...", help="With none, or -, standard input is read.")
    ] = None,
    min_confidence: Annotated[Confidence | None, Option(help="[default: the config's, else medium]")] = None,
    show_values: Annotated[bool, Option("--show-values", help="Print values as they are, not masked.")] = False,
    exclude: Annotated[list[str] | None, Option(metavar="GLOB", help="Leave these files out. Repeatable.")] = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="For other than Unicode or Windows-1252.")] = None,
    ner: Annotated[bool, Option("--ner", help="Also find names in free text with a model.")] = False,
    config: Configs = None,
    format: Annotated[
        Format | None, Option(metavar="text|json|sarif", help="By default, by the suffix of --output.")
    ] = None,
    json: JsonFlag = False,
    output: OutputFile = None,
    fail_on: Annotated[FailOn, Option(help="Each value is of high severity; none only reports.")] = FailOn.HIGH,
    allow_incomplete: AllowIncomplete = False,
) -> None:
    """Find personal data in files, folders or standard input, and fail if there is any."""
    from leakward.inspection.files import STANDARD_INPUT, check_encoding, list_files, search_file
    from leakward.inspection.text import detector_for
    from leakward.policy.project import open_policy
    from leakward.reports import occurrences

    options = Reporting(format=format, json=json, output=output, fail_on=fail_on)
    chosen = _format(options, show_values)
    _check_input(paths or [])
    if encoding is not None:
        check_encoding(encoding)
    policy = open_policy(Path.cwd(), config or ())
    listing = list_files(paths or [STANDARD_INPUT], exclude or (), output)
    detector, floor = detector_for(policy.detection, ner), (min_confidence or policy.min_confidence).rank

    found: list[Occurrence] = []
    spots, categories = listing.blind_spots, Counter[str]()
    for file in listing.files:
        for result in search_file(file, detector, encoding=encoding, values=show_values):
            if isinstance(result, BlindSpot):
                spots.append(result)
            elif result.confidence.rank >= floor:
                categories[result.category] += 1
                if chosen is Format.TEXT and not output:  # as it comes, so that memory does not grow
                    sys.stdout.write(occurrences.line(result))
                else:
                    found.append(result)

    least = options.gate.fail_on
    fails = bool(categories) and least is not None and least.rank <= occurrences.SEVERITY.rank
    verdict = Verdict.FAIL if fails else Verdict.INCOMPLETE if spots else Verdict.PASS
    tiers = ("rules", "ner") if ner else ("rules",)
    if chosen is Format.JSON:
        about = {"tiers": tiers, "files": len(listing.files), "skipped": listing.skipped}
        deliver(occurrences.as_json(found, spots, verdict, about), output, chosen)
    elif chosen is Format.SARIF:
        findings = occurrences.as_findings(found)
        report = Report(created="", stages=(), gate=options.gate, findings=findings, blind_spots=tuple(spots))
        deliver(render(report, chosen), output, chosen)
    elif output:
        deliver("".join(map(occurrences.line, found)), output)
    sys.stdout.flush()
    for message in (*policy.notices, *occurrences.summary(categories, len(listing.files), spots, listing.skipped)):
        say(message)
    raise Exit(FAILED if fails else INCOMPLETE if spots and not allow_incomplete else 0)


def _format(options: Reporting, show_values: bool) -> Format:
    chosen = options.main_format
    if chosen not in (Format.TEXT, Format.JSON, Format.SARIF):
        raise InputError(f"detections cannot be listed as {chosen}. Use text, json or sarif.")
    if show_values and chosen is Format.SARIF:
        raise InputError("SARIF is made to be uploaded, so its values are always masked. Leave out --show-values.")
    return chosen


def _check_input(paths: list[str]) -> None:
    if (sys.stdin is None and (not paths or "-" in paths)) or (not paths and sys.stdin.isatty()):
        raise InputError("there is nothing to read. Name files or folders, or pipe text in.")
