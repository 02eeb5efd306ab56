"""The latest run, as ``.leakward/run.json``."""

import json
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from leakward.model.errors import InputError
from leakward.model.flow import Location
from leakward.model.report import plain
from leakward.model.run import Gap, Run, Sighting
from leakward.model.terms import Confidence
from leakward.policy.textfile import shown, write_text

FORMAT = 1
_ADDED_LATER = {"ner": None}
_RECORD = "Record one with `leakward run --stub -- COMMAND`."


def run_path(root: Path) -> Path:
    return root / ".leakward" / "run.json"


def prepare(root: Path) -> None:
    """Make the folder, which keeps itself out of git."""
    folder = run_path(root).parent
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"{shown(folder)}: cannot be created: {error.strerror}.") from None
    write_text(folder / ".gitignore", "*\n")


def save_run(root: Path, run: Run) -> None:
    prepare(root)  # again, since the command may have cleaned the work tree
    write_text(run_path(root), json.dumps({"format": FORMAT, **plain(run)}, indent=1) + "\n")


def load_run(root: Path) -> Run:
    return read_run(run_path(root))


def read_run(path: Path) -> Run:
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT:
            problem = f"format {saved['format']} is newer than this Leakward reads ({FORMAT})"
            raise InputError(f"{shown(path)}: {problem}. Upgrade Leakward, or record the run again.")
        return _run(saved)
    except FileNotFoundError:
        raise InputError(f"No run is saved in {shown(path.parent)}. {_RECORD} Or run `leakward scan`.") from None
    except OSError as error:
        raise InputError(f"{shown(path)}: cannot be read: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError(f"{shown(path)}: damaged, or not a saved run. {_RECORD}") from None


def _run(saved: Mapping[str, Any]) -> Run:
    """Every key of the first release is required: a run that lost its sightings must not read as a clean one."""
    return Run(
        **_scalars(Run, {**_ADDED_LATER, **saved}),
        requests={host: int(count) for host, count in saved["requests"].items()},
        ignored=tuple(map(str, saved["ignored"])),
        sightings=tuple(
            Sighting(
                **_scalars(Sighting, entry),
                confidence=Confidence(entry["confidence"]),
                locations=tuple(
                    Location(**_scalars(Location, {"cell": None, **place})) for place in entry["locations"]
                ),
            )
            for entry in saved["sightings"]
        ),
        gaps=tuple(Gap(**_scalars(Gap, entry)) for entry in saved["gaps"]),
        notices=tuple(map(str, saved["notices"])),
    )


def _scalars(kind: type[Run | Sighting | Gap | Location], saved: Mapping[str, Any]) -> dict[str, Any]:
    types: dict[str, Any] = {f.name: f.type for f in fields(kind) if f.type in (str, int, bool, str | None, int | None)}
    if not all(isinstance(saved[name], expected) for name, expected in types.items()):
        raise TypeError
    return {name: saved[name] for name in types}
