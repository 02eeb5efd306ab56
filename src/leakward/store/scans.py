"""The latest scan of each part of the project, as ``.leakward/scan.json``."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from leakward.model.errors import InputError
from leakward.model.flow import Step, Waiver
from leakward.model.report import plain
from leakward.model.scan import FAMILIES, PIPELINE, PRIVACY, Leak, Passage, Problem, Scan
from leakward.model.terms import Severity
from leakward.policy.textfile import shown, write_text
from leakward.store.runs import prepare

FORMAT = 2
_OF_A_RUN = ("budget_exhausted", "scan_error")
"""Problems that one family of rules can have and the other not."""
_AGAIN = "Run `leakward scan` again."


def scan_path(root: Path) -> Path:
    return root / ".leakward" / "scan.json"


def save_scan(root: Path, scan: Scan) -> None:
    """A scan of some files, or with one family of rules, replaces only what was saved about those."""
    try:
        saved = load_scan(root) if scan.partial or scan.families != FAMILIES else None
    except InputError:
        saved = None
    prepare(root)
    write_text(
        scan_path(root), json.dumps({"format": FORMAT, **plain(_merged(saved, scan, root) if saved else scan)}) + "\n"
    )


def _within(file: str, scope: tuple[str, ...]) -> bool:
    return any(PurePosixPath(file).is_relative_to(part) for part in scope)


def _merged(saved: Scan, scan: Scan, root: Path) -> Scan:
    def stays(file: str, *families: str) -> bool:
        is_replaced = _within(file, scan.scope) and all(family in scan.families for family in families)
        return not is_replaced and (root / file).exists()

    rest = tuple(part for part in saved.scope if not _within(part, scan.scope))
    if not rest and set(saved.families) <= set(scan.families):
        return scan
    # The lock may be pruned only if it is not partial. A family that has seen only some files makes it so.
    partial = scan.partial
    if PRIVACY in saved.families and PRIVACY not in scan.families:
        partial = saved.partial or (scan.partial and PIPELINE not in saved.families)
    elif PRIVACY in saved.families and rest:
        partial = saved.partial or scan.excluded or not set(scan.families) <= set(saved.families)
    problems = [p for p in saved.problems if stays(p.file, *(saved.families if p.kind in _OF_A_RUN else ()))]
    again = {(leak.kind, leak.at.file, leak.key) for leak in scan.leaks}
    leaks = [k for k in saved.leaks if stays(k.found_in, PIPELINE) and (k.kind, k.at.file, k.key) not in again]
    return replace(
        saved if saved.files > scan.files else scan,
        created=saved.created,  # or one file would make the rest look fresh
        commit=saved.commit,
        scope=tuple(sorted({*rest, *(part for part in scan.scope if not _within(part, rest))})),
        partial=partial,
        evaluations=max(saved.evaluations, scan.evaluations)
        if rest or PIPELINE not in scan.families
        else scan.evaluations,
        families=tuple(family for family in FAMILIES if family in (*saved.families, *scan.families)),
        passages=(*(passage for passage in saved.passages if stays(passage.found_in, PRIVACY)), *scan.passages),
        leaks=(*leaks, *scan.leaks),
        problems=tuple(dict.fromkeys((*problems, *scan.problems))),
    )


def load_scan(root: Path) -> Scan | None:
    path = scan_path(root)
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT:
            problem = f"format {saved['format']} is newer than this Leakward reads ({FORMAT})"
            raise InputError(f"{shown(path)}: {problem}. Upgrade Leakward, or scan again.")
        return _scan(saved)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"{shown(path)}: cannot be read: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError, AttributeError, IndexError, RecursionError):
        raise InputError(f"{shown(path)}: damaged, or not a saved scan. {_AGAIN}") from None


def _checked(saved: Mapping[str, Any], kind: Any, names: str) -> dict[str, Any]:
    """Every key is required: a scan that lost its passages must not read as a clean one."""
    values = {name: saved[name] for name in names.split()}
    if not all(isinstance(value, kind) for value in values.values()):
        raise TypeError
    return values


def _placed(saved: Mapping[str, Any], texts: str) -> dict[str, Any]:
    return {**_checked(saved, str, texts), **_checked(saved, int, "line"), **_checked(saved, int | None, "cell")}


def _passage(saved: Mapping[str, Any]) -> Passage:
    if not saved["trace"] or saved["zone"] not in (None, "local", "internal", "external"):
        raise ValueError
    return Passage(
        **_checked(saved, str, "vendor host data field function found_in"),
        **_checked(saved, str | None, "zone service"),
        sanitizers=tuple(map(str, saved["sanitizers"])),
        trace=tuple(Step(**_placed(step, "file text")) for step in saved["trace"]),
        waivers=tuple(Waiver(**_checked(waiver, str, "kind reason")) for waiver in saved["waivers"]),
    )


def _leak(saved: Mapping[str, Any]) -> Leak:
    return Leak(
        **_checked(saved, str, "kind detail key found_in"),
        severity=Severity(saved["severity"]),
        at=Step(**_placed(saved["at"], "file text")),
        trace=tuple(Step(**_placed(step, "file text")) for step in saved["trace"]),
        waivers=tuple(Waiver(**_checked(waiver, str, "kind reason")) for waiver in saved["waivers"]),
    )


def _scan(saved: Mapping[str, Any]) -> Scan:
    if saved["format"] == 1:  # it has only the privacy rules
        saved = {**saved, "families": [PRIVACY], "leaks": [], "evaluations": 0}
    lists = _checked(saved, list, "scope families passages leaks problems")
    return Scan(
        **_checked(saved, str, "created"),
        **_checked(saved, str | None, "commit"),
        **_checked(saved, bool, "partial excluded"),
        **_checked(saved, int, "files lines tests_left_out evaluations"),
        scope=tuple(map(str, lists["scope"])),
        families=tuple(map(str, lists["families"])),
        leaks=tuple(map(_leak, lists["leaks"])),
        passages=tuple(map(_passage, lists["passages"])),
        problems=tuple(Problem(**_placed(problem, "kind file detail")) for problem in lists["problems"]),
    )
