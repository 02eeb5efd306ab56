"""One import, from paths to a run."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from leakward.detection import Detector
from leakward.inspection.names import Names
from leakward.model.errors import InputError
from leakward.model.flow import Location
from leakward.model.run import NER_SKIPPED, Gap, Run
from leakward.policy.settings import Policy
from leakward.policy.textfile import shown
from leakward.record.imports.entry import ForeignError, ReportError, UnreadableError
from leakward.record.imports.feed import feed
from leakward.record.imports.files import Source, find
from leakward.record.imports.recordings import contents
from leakward.record.imports.shards import merge
from leakward.record.recording import Recording
from leakward.store.runs import run_path

if TYPE_CHECKING:
    from leakward.record.ner_tier import NerTier

Progress = Callable[[Sequence[Source]], Iterable[Source]]

_OWN_RUN = "The project's own .leakward/run.json was replaced, not merged. To merge it, name the file itself."


def import_files(
    paths: Sequence[Path], policy: Policy, root: Path, progress: Progress = iter, ner: "NerTier | None" = None
) -> Run:
    found = find(paths)
    # Otherwise each import of the project's folder would add the last one to itself, and no flow would ever go away.
    own = os.path.realpath(run_path(root))
    sources = [source for source in found if not source.folder or os.path.realpath(source.path) != own]
    notices = [_OWN_RUN] if len(sources) < len(found) else []

    reader = _Reader(policy, root, ner)
    read = [Path(os.path.realpath(source.path)) for source in progress(sources) if reader.read(source)]
    folders = {folder for file in read for folder in (file, *file.parents)}
    for path in paths:
        if path.resolve() not in folders:
            notices.append(f"No recording or saved run is in {reader.safe_name(path)}.")

    created = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    run = Run(created=created, program="import", mode="import", exit_status=0, notices=(*notices, *reader.notices))
    run = reader.recording.finish(run)
    if ner:
        detail = "it was recorded without the model, and a saved run holds no text to read"
        reader.gaps += [Gap(file, NER_SKIPPED, detail) for file, shard in reader.shards if not shard.ner]
    return merge(replace(run, gaps=(*run.gaps, *reader.gaps)), reader.shards, has_recordings=reader.has_recordings)


class _Reader:
    def __init__(self, policy: Policy, root: Path, ner: "NerTier | None") -> None:
        self.recording = Recording(policy, ner)
        self.has_recordings = False
        self.shards: list[tuple[str, Run]] = []
        self.gaps: list[Gap] = []
        self.notices: list[str] = []
        self._root = root
        self._names = Names(Detector(policy.detection), policy.detection)

    def read(self, source: Source) -> bool:
        """Whether the file was a recording or a saved run, readable or not."""
        name, entries, unread = self._name(source.path), 0, 0
        try:
            for content in contents(source.path):
                if isinstance(content, Run):
                    self.shards.append((self.safe_name(source.path), content))
                    continue
                self.has_recordings = True
                entries += 1
                if content:
                    feed(self.recording, content, name)
                else:
                    unread += 1
            if unread and unread == entries:
                raise UnreadableError("none of its entries is an HTTP request in a known format")
        except UnreadableError as error:
            if source.folder is None:
                raise InputError(f"{shown(source.path)}: {error}.") from None
            if isinstance(error, ReportError):
                self.notices.append(f"{self.safe_name(source.path)} is {error}.")
            if isinstance(error, ForeignError | ReportError):
                return False
            self._gap(source.path, str(error))
        else:
            if unread:
                self._gap(source.path, f"{unread} of its {entries} entries cannot be read as an HTTP request")
        return True

    def _gap(self, path: Path, detail: str) -> None:
        self.gaps.append(Gap(self.safe_name(path), "unreadable_file", detail))

    def safe_name(self, path: Path) -> str:
        """Cassettes are named after tests and their parameters, which can be values."""
        return self._names.caller(Location(self._name(path))).file or ""

    def _name(self, path: Path) -> str:
        try:
            name = Path(os.path.relpath(path, self._root)).as_posix()
        except ValueError:  # another drive
            name = path.as_posix()
        return name.encode("utf-8", "replace").decode()
