"""A scan from start to end: finds the files, runs the engine, and says what was and was not checked."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

from leakward.catalog.learning import kinds, libraries
from leakward.model.errors import nearest
from leakward.model.scan import FAMILIES, PIPELINE, PRIVACY, Problem, Scan
from leakward.policy.findings import WHY
from leakward.policy.settings import Policy
from leakward.static import ir
from leakward.static.analysis import Job, Progress, deeply, prepare
from leakward.static.cache import Cache
from leakward.static.engine.program import Program
from leakward.static.files import Selection
from leakward.static.places import Places
from leakward.static.python.language import PYTHON
from leakward.static.sources import Files
from leakward.store.stamps import commit, now

_FILES_WORTH_A_CACHE = 20


class _CutShort(Protocol):
    @property
    def cut_short(self) -> tuple[tuple[str, str], ...]: ...


def scan_paths(
    paths: Sequence[Path],
    root: Path,
    policy: Policy,
    *,
    exclude: Sequence[str] = (),
    tests: bool = False,
    cached: bool = True,
    families: tuple[str, ...] = FAMILIES,
    progress: Progress = lambda *_: None,
) -> Scan:
    selection = Selection(root, [*exclude, *policy.scan.exclude], tests=tests)
    paths = [_absolute(path, root) for path in paths]
    listing = selection.find(paths)
    with contextlib.ExitStack() as stack:
        cache = None
        if len(listing.files) >= _FILES_WORTH_A_CACHE:
            cache = Cache.of_project(root) if cached else None
            with contextlib.suppress(OSError):  # workers hand each other lowered files through it
                cache = cache or Cache(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="leakward-"))))
        scope = tuple(sorted({selection.name(path) for path in paths}))
        job = Job(selection, listing.files, policy, cache, {}, families)
        scan = deeply(lambda: _scan(job, repr((scope, exclude, tests, policy.scan, policy.detection)), progress))
    unlisted = [Problem("unreadable_file", folder, 0, None, reason) for folder, reason in listing.unreadable]
    return replace(
        scan,
        commit=commit(root),
        scope=scope,
        excluded=bool(exclude),
        partial=bool(exclude) or not any(root.is_relative_to(path) for path in paths),
        tests_left_out=listing.tests,
        problems=(*scan.problems, *unlisted),
    )


def scan_text(source: str | bytes, name: str, policy: Policy, families: tuple[str, ...] = FAMILIES) -> Scan:
    content = source.encode(errors="replace") if isinstance(source, str) else source
    scan = deeply(lambda: _scan(Job(None, [name], policy, None, {name: content}, families), "", lambda *_: None))
    return replace(scan, scope=(name,))


def contents(
    paths: Sequence[Path], root: Path, policy: Policy, *, exclude: Sequence[str] = (), tests: bool = False
) -> Iterator[tuple[str, bytes]]:
    """The files that ``scan_paths`` reads. It reports those that cannot be read, so they are passed over here."""
    selection = Selection(root, [*exclude, *policy.scan.exclude], tests=tests)
    for file in selection.find([_absolute(path, root) for path in paths]).files:
        with contextlib.suppress(OSError):
            if (root / file).is_file():
                yield file, (root / file).read_bytes()


def _absolute(path: Path, root: Path) -> Path:
    plain = Path(os.path.abspath(path))  # noqa: PTH100 - a link within the project keeps its own name
    return plain if plain.is_relative_to(root) or not plain.resolve().is_relative_to(root) else plain.resolve()


def _scan(job: Job, question: str, progress: Progress) -> Scan:
    words = (*libraries().learning, *libraries().signs) if PIPELINE in job.families else ()
    sources = Files(job.selection, job.files, job.cache, job.texts, words)
    scan = Scan(created=now(), files=len(job.files), families=job.families)
    if PRIVACY in job.families:
        scan = _trace_personal_data(scan, job, sources, question, progress)
    if PIPELINE in job.families:
        scan = _follow_rows(scan, job, sources, f"{PIPELINE} {question}", progress)
    return replace(scan, problems=tuple(dict.fromkeys(scan.problems)))


def _trace_personal_data(scan: Scan, job: Job, sources: Files, question: str, progress: Progress) -> Scan:
    from leakward.static.privacy.family import Privacy
    from leakward.static.privacy.flows import passages

    family = Privacy(job.policy)
    stored = job.cache.answers(question) if job.cache else {}
    earlier = prepare(job, sources, stored, progress)
    program = Program(sources, PYTHON, family, earlier, keep=job.cache is not None)
    results = {}
    for done, file in enumerate(job.files, 1):
        results[file] = program.results(file)
        if earlier is stored or not earlier:
            progress("Tracing", done, len(job.files))
    places = Places(program.layout)
    imported = sorted({file for found in results.values() for file in found.imports} - results.keys())
    scan = replace(
        scan,
        lines=sum(program.layout(file).lines for file in job.files),
        passages=tuple(passages(results, places, job.policy, family.names, sources.module_name)),
        problems=(*_problems([*job.files, *imported], program, places), *_unfinished(results, program, places)),
    )
    if job.cache and (earlier is not stored or program.queries.changed):
        job.cache.keep(question, program.queries.records, sources.digests.values())
    return scan


def _follow_rows(scan: Scan, job: Job, sources: Files, question: str, progress: Progress) -> Scan:
    is_alone = PRIVACY not in job.families
    notebooks = [file for file in job.files if file.lower().endswith(".ipynb")]
    if not (is_alone or notebooks or sources.mentioning()):
        return scan
    from leakward.static.pipeline import leaks, programs

    stored = job.cache.answers(question) if job.cache else {}
    if is_alone:
        prepare(job, sources, stored, progress)
    program = Program(sources, PYTHON, programs.NoLabels(), stored, keep=job.cache is not None)
    run = program.answer_with(PIPELINE, partial(programs.results, program))
    files = leaks.with_importers(job.files, sources.mentioning(), sources.text)
    results: dict[str, programs.Results] = {}
    for done, file in enumerate(files, 1):
        results[file] = run(file)
        progress("Following rows", done, len(files))
    places = Places(program.layout)
    imported = sorted({file for found in results.values() for file in found.imported} - set(job.files))
    unordered = [leak for file in notebooks for leak in leaks.out_of_order(file, program.layout(file), places)]
    scan = replace(
        scan,
        lines=sum(program.layout(file).lines for file in job.files) if is_alone else scan.lines,
        evaluations=len({step[:2] for found in results.values() for step in found.scores}),
        leaks=(*leaks.leaks(results, places), *unordered),
        problems=(
            *scan.problems,
            *_problems([*(job.files if is_alone else ()), *imported], program, places),
            *_unfinished(results, program, places),
        ),
    )
    if job.cache and program.queries.changed:
        job.cache.keep(question, program.queries.records, sources.digests.values())
    return scan


def _problems(files: Sequence[str], program: Program, places: Places) -> Iterator[Problem]:
    for file in files:
        layout = program.layout(file)
        for line, reason in layout.problems:
            at = places.at(file, line, "")
            yield Problem("parse_error", file, at.line, at.cell, reason)
        for ignore in layout.ignores:
            if not ignore.kinds or not ignore.reason:
                at = places.at(file, ignore.first, "")
                yield Problem("bad_ignore", file, at.line, at.cell, "")
            for kind in ignore.kinds if ignore.reason else ():
                if kind not in WHY and kind not in kinds():
                    at = places.at(file, ignore.first, "")
                    yield Problem("unknown_ignore", file, at.line, at.cell, nearest(kind, [*WHY, *kinds()]))


def _unfinished(results: Mapping[str, _CutShort], program: Program, places: Places) -> Iterator[Problem]:
    for unit, fault in sorted({pair for found in results.values() for pair in found.cut_short}):
        file = ir.file_of(unit)
        at = places.at(file, program.layout(file).units.get(unit, 0), "")
        yield Problem("scan_error" if fault else "budget_exhausted", file, at.line, at.cell, ir.name_of(unit))
