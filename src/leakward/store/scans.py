"""The latest scan of each part of the project, as ``.leakward/scan.json``."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from leakward.model.errors import InputError
from leakward.model.flow import Step, Waiver
from leakward.model.report import plain
from leakward.model.scan import Passage, Problem, Scan
from leakward.policy.textfile import shown, write_text
from leakward.store.runs import prepare

FORMAT = 1
_AGAIN = "Run `leakward scan` again."


def scan_path(root: Path) -> Path:
    return root / ".leakward" / "scan.json"


def save_scan(root: Path, scan: Scan) -> None:
    """A scan of some files replaces only what was saved about those."""
    try:
        saved = load_scan(root) if scan.partial else None
    except InputError:
        saved = None
    prepare(root)
    write_text(
        scan_path(root), json.dumps({"format": FORMAT, **plain(_merged(saved, scan, root) if saved else scan)}) + "\n"
    )


def _within(file: str, scope: tuple[str, ...]) -> bool:
    return any(PurePosixPath(file).is_relative_to(part) for part in scope)


def _merged(saved: Scan, scan: Scan, root: Path) -> Scan:
    def stays(file: str) -> bool:
        return not _within(file, scan.scope) and (root / file).exists()

    rest = tuple(part for part in saved.scope if not _within(part, scan.scope))
    if not rest:
        return scan
    passages = [passage for passage in saved.passages if stays(passage.found_in)]
    return replace(
        saved if saved.files > scan.files else scan,
        created=scan.created,
        commit=scan.commit,
        scope=tuple(sorted({*rest, *(part for part in scan.scope if not _within(part, rest))})),
        partial=saved.partial or scan.excluded,
        passages=(*passages, *scan.passages),
        problems=(*(problem for problem in saved.problems if stays(problem.file)), *scan.problems),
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


def _scan(saved: Mapping[str, Any]) -> Scan:
    lists = _checked(saved, list, "scope passages problems")
    return Scan(
        **_checked(saved, str, "created"),
        **_checked(saved, str | None, "commit"),
        **_checked(saved, bool, "partial excluded"),
        **_checked(saved, int, "files lines tests_left_out"),
        scope=tuple(map(str, lists["scope"])),
        passages=tuple(map(_passage, lists["passages"])),
        problems=tuple(Problem(**_placed(problem, "kind file detail")) for problem in lists["problems"]),
    )
