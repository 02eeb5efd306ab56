"""The work behind each route. It runs in a worker, and gives the text of the reply."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from leakward.datasets.tables.table import Options
from leakward.model.report import FORMAT, Report, plain
from leakward.model.terms import Confidence, Verdict
from leakward.model.version import __version__
from leakward.reports import Format, render
from leakward.reports.json import dump
from leakward.server.settings import Settings
from leakward.server.uploads import Upload, as_part

_MOST_DETECTIONS = 2000


class View(NamedTuple):
    """How a report is wanted."""

    format: Format
    ai: bool
    intelligence: bool


def inspect(settings: Settings, upload: Upload, options: Options) -> str:
    from leakward.datasets.tables.duck import Duck
    from leakward.datasets.tables.loading import load
    from leakward.server.memory import memory_folder

    with memory_folder() as folder, closing(Duck(folder)) as engine:
        part = as_part(upload, folder / "upload", settings.limits)
        loaded = load(engine, [part], [], _bounded(options, settings), folder, labelled=False)
        ((rows,),) = engine.rows("SELECT count(*) FROM train")
    columns = [{"name": column.name, "type": column.type} for column in loaded.columns]
    return dump({"rows": rows, "columns": columns, "blind_spots": plain(loaded.blind_spots), "notices": loaded.notices})


def audit(
    settings: Settings, train: Upload, test: Upload | None, options: Options, threshold: float, view: View
) -> str:
    from leakward.auditor import checked
    from leakward.server.memory import memory_folder

    with memory_folder() as folder:
        first = as_part(train, folder / "upload", settings.limits)
        second = test and as_part(test, folder / "held_out", settings.limits)
        bounded = _bounded(options, settings)
        report = checked(first, second, bounded, settings.policy, threshold, "duckdb", None, scratch=folder)
    return _shown(report, view, ())


def scan(settings: Settings, source: bytes, name: str, only: str | None, view: View) -> str:
    from leakward.policy.project import Project
    from leakward.scanner import families, judged
    from leakward.static.scanning import scan_text

    found = scan_text(source, name, settings.policy, families(only))
    return _shown(judged(found, Project(Path(), settings.policy, settings.lock)), view, [(name, source)])


def detect(settings: Settings, text: str, least: Confidence | None) -> str:
    from leakward.detection import mask
    from leakward.inspection.text import detector_for

    floor, known = (least or settings.policy.min_confidence).rank, settings.policy.detection
    found = [each for each in detector_for(known, False).find_all([(text, ())])[0] if each.confidence.rank >= floor]
    detections = [
        {
            **plain(each),
            "name": known.name_of(each.category),
            "sample": mask(text[each.start : each.end], each.category),
        }
        for each in found[:_MOST_DETECTIONS]
    ]
    head = {"format": FORMAT, "tool": "leakward", "version": __version__}
    return dump(
        {**head, "verdict": Verdict.FAIL if found else Verdict.PASS, "total": len(found), "detections": detections}
    )


def predict(_: Settings, model: Path, rows: Sequence[Mapping[str, object]]) -> str:
    from leakward.arena import predicting

    return dump(predicting.predict(model, rows))


def _bounded(options: Options, settings: Settings) -> Options:
    return replace(options, most_rows=settings.limits.rows, most_columns=settings.limits.columns)


def _shown(report: Report, view: View, sources: Iterable[tuple[str, bytes]]) -> str:
    if view.intelligence:
        from leakward.advice.causes import analyse

        report = replace(report, intelligence=analyse(report))
    if view.ai:
        from leakward.advice.hypotheses import hypothesize

        report = replace(report, ai=hypothesize(report, sources))
    return render(report, view.format)
