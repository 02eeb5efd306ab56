"""The words that the formats share. They can hold captured text, which each format has to escape."""

import shlex
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from leakward.catalog.categories import load_categories
from leakward.catalog.countries import load_countries
from leakward.model.countries import members
from leakward.model.finding import Finding
from leakward.model.flow import Contact, Flow
from leakward.model.report import Report
from leakward.model.terms import Stage, Verdict, Zone
from leakward.reports import ordering
from leakward.reports.ordering import Destination

_FLOW_KINDS = {
    "denied_flow": "denied flow",
    "unsanitized_flow": "unsanitized flow",
    "new_flow": "new flow",
    "new_field": "new field",
}
# A mock in the tests may have answered any request, so these name the mode and do not say who answered.
_MODES = {
    "stub": "recorded in stub mode",
    "forward": "recorded in forward mode",
    "import": "imported",
    "watch": "watched in the application",
    "mixed": "from merged runs",
}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else noun + 's'}"


def series(words: Sequence[str]) -> str:
    """``a, b and c``."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def ranges(numbers: Sequence[int]) -> str:
    """``1-3, 7`` for 1, 2, 3 and 7."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def data_name(category: str) -> str:
    known = load_categories().get(category)
    return known.name if known else category


def country_name(code: str) -> str:
    return load_countries().get(code, code)


def vendor_name(recipient: Flow | Contact) -> str:
    return recipient.vendor_name or recipient.vendor


def vendor_title(flow: Flow) -> str:
    """For a heading. Only the descriptions that stand in for a name are changed."""
    name = vendor_name(flow)
    return name[0].upper() + name[1:] if flow.sink and name.startswith(("the ", "a ", "an ")) else name


def vendor_label(flow: Flow) -> str:
    """For a narrow box, in which unknown recipients must still differ."""
    return f"Unknown: {flow.sink.rpartition(':')[2]}" if flow.vendor.startswith("generic:") else vendor_title(flow)


def contact_name(contact: Contact) -> str:
    return vendor_name(contact) + (f" ({contact.country})" if contact.country else "")


def is_local(flow: Flow) -> bool:
    return flow.zone is Zone.LOCAL and flow.country is None


def place(report: Report, destination: Destination) -> str:
    """Such as ``DE, abroad, region eu-central-1, headquarters US``."""
    flow = destination.worst
    if flow.is_logged:
        return flow.zone.value
    parts = [flow.country or ("local" if is_local(flow) else "country unknown")]
    if report.is_abroad(flow):
        parts.append(side_label(report, flow))
    if flow.zone is not Zone.EXTERNAL and not is_local(flow):
        parts.append(flow.zone.value)
    parts += [f"region {region}" for region in destination.regions]
    if flow.headquarters and flow.headquarters != flow.country:
        parts.append(f"headquarters {flow.headquarters}")
    return ", ".join(parts)


def kind_title(kind: str) -> str:
    return kind.replace("_", " ").capitalize().replace("Tls", "TLS")


def position(finding: Finding) -> str:
    """Where a finding is in source code, a recording or a dataset. Empty if that is not known."""
    parts = []
    if finding.file:
        in_file = finding.line is not None and finding.cell is None
        parts.append(f"{finding.file}:{finding.line}" if in_file else finding.file)
    if finding.cell is not None:
        parts.append(f"cell {finding.cell}")
    if finding.line is not None and (finding.cell is not None or not finding.file):
        parts.append(f"line {finding.line}")
    if finding.column:
        parts.append(f"column {finding.column}")
    return ", ".join(parts)


def scope(report: Report) -> str:
    return shlex.join(report.scope)


def traffic(report: Report) -> str:
    """Such as ``14 requests recorded in stub mode``. Empty if the report does not say."""
    requests, mode = report.stats.get("requests"), _MODES.get(str(report.stats.get("mode")))
    if not isinstance(requests, int):
        return ""
    return count(requests, "request") + (f" {mode}" if mode and requests else "")


def extent(report: Report) -> str:
    if not report.partial:
        return ""
    if Stage.CODE not in report.stages:
        return "only some tests ran"
    return "only some files or tests were covered" if Stage.TEST in report.stages else "only some files were scanned"


def code_read(report: Report) -> str:
    files, lines = report.stats.get("files"), report.stats.get("lines")
    return (
        f"{count(files, 'file')}, {count(lines, 'line')}" if isinstance(files, int) and isinstance(lines, int) else ""
    )


def data_read(report: Report) -> str:
    nouns = {
        "rows": "row",
        "columns": "column",
        "test_rows": "test row",
        "train_images": "training image",
        "test_images": "test image",
    }
    return ", ".join(count(report.stats[key], noun) for key, noun in nouns.items() if key in report.stats)


def run_facts(report: Report) -> list[str]:
    facts = [fact for fact in (extent(report), code_read(report), data_read(report), traffic(report)) if fact]
    if isinstance(evaluations := report.stats.get("evaluations"), int):
        facts.append(count(evaluations, "model evaluation"))
    if rules := report.stats.get("rules"):
        facts.append(f"only the {rules} rules")
    if status := report.stats.get("exit_status"):
        facts.append(f"exit status {status}")
    if report.home_country:
        facts.append(f"home country {report.home_country}")
    return facts


def reason(report: Report) -> str:
    """Why the verdict is what it is, in whole sentences. It holds no captured text."""
    findings = ordering.findings(report)
    stopping = [finding for finding in findings if report.gate.stops(finding)]
    unaccepted = sum(not spot.accepted for spot in report.blind_spots)
    sentences = []
    if stopping:
        sentences.append(f"{_tally(stopping)}.")
    if report.gate.fail_under is not None and report.trust_score < report.gate.fail_under:
        sentences.append(f"The trust score is under {report.gate.fail_under}.")
    if unaccepted:
        lead = "Not everything" if report.verdict is Verdict.FAIL else "Nothing failed, but not everything"
        sentences.append(f"{lead} was checked: {count(unaccepted, 'blind spot')}.")
    if rest := len(findings) - len(stopping):
        noun = "other finding" if stopping else "finding"
        gate = f"below {report.gate.fail_on} severity" if report.gate.fail_on else "with no severity set to fail"
        sentences.append(f"{count(rest, noun)} {gate}.")
    if report.verdict is Verdict.PASS:
        if not findings:
            sentences.append("No findings.")
        if report.blind_spots:
            sentences.append(f"{count(len(report.blind_spots), 'accepted blind spot')}.")
    return " ".join(sentences)


def _tally(findings: Sequence[Finding]) -> str:
    nouns = Counter(_FLOW_KINDS.get(finding.kind, f"{finding.severity} finding") for finding in findings)
    return series([count(number, noun) for noun, number in nouns.items()])


def data_label(category: str) -> str:
    """For the start of a line. A user's own id is left as they spelled it."""
    name = data_name(category)
    return name[:1].upper() + name[1:] if category in load_categories() else name


def country_label(flow: Flow) -> str:
    if flow.country:
        return country_name(flow.country)
    if flow.is_logged:
        return "Wherever the logs are kept"
    return "This machine" if is_local(flow) else "Country unknown"


def side(report: Report, flow: Flow) -> str:
    """``home``, ``abroad`` or ``unknown``. Empty where there is no home country, or the data stays on the machine."""
    if flow.country is None:
        return "" if is_local(flow) or flow.is_logged else "unknown"
    if report.home_country is None:
        return ""
    if not report.is_abroad(flow):
        return "home"
    # Seen from Germany, a region that is only known to be in the EU could be either.
    return "unknown" if members(flow.country) & members(report.home_country) else "abroad"


def side_label(report: Report, flow: Flow) -> str:
    if report.is_abroad(flow):
        return "abroad" if side(report, flow) == "abroad" else "may be abroad"
    return "home country" if side(report, flow) == "home" else ""
