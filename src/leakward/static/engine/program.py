"""The project as the engine sees it. Everything that one run needs of other code, it asks for here."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from leakward.static import ir
from leakward.static.engine import declarations, definitions, dispatch, entries
from leakward.static.engine.declarations import Outline, Variable
from leakward.static.engine.frozen import Frozen
from leakward.static.engine.interfaces import Family, Language, Sources
from leakward.static.engine.queries import Queries, Record
from leakward.static.engine.state import Frame, Run
from leakward.static.engine.summaries import Summary, summarise
from leakward.static.engine.values import ANYTHING, ClassRef

MOST_STEPS = 200_000
"""For one function or one module's own code, with all that is run in place for it."""
_UNKNOWN = Frozen(ANYTHING, {})


class Program:
    def __init__(
        self, sources: Sources, language: Language, family: Family, earlier: Mapping[str, Record], *, keep: bool
    ) -> None:
        self.language = language
        self.family = family
        self.queries = Queries(self._answer, earlier, keep=keep)
        self._ask = self.queries.ask
        self._sources = sources
        self._writers: dict[str, dict[str, list[definitions.Writer]]] = {}
        self.class_writers: dict[str, dict[str, list[definitions.Writer]]] = {}
        self.class_variables: dict[str, dict[str, list[ir.Stmt]]] = {}
        self.field_writers: dict[str, dict[str, list[definitions.Writer]]] = {}
        self._answerers: dict[str, Callable[..., Any]] = {
            "file": sources.digest,
            "folder": sources.is_folder,
            "definers": sources.files_with_method,
            "implementations": lambda name: dispatch.implementations(self, name),
            "roots": lambda: sources.roots,
            "locate": lambda folder, name: language.locate(self, folder, name),
            "code": self._code,
            "layout": lambda file: module.layout if (module := self.module(file)) else None,
            "variable": lambda file, name: declarations.variable(self, file, name),
            "outline": lambda key: declarations.outline(self, key),
            "member": lambda key, name: declarations.member(self, key, name),
            "field": lambda key, name: declarations.field(self, key, name),
            "labelled": lambda key: declarations.labelled_fields(self, key),
            "summary": self._summary,
            "results": lambda file: entries.results(self, file),
        }
        self.queries.adopt_earlier()

    def _answer(self, question: str) -> Any:
        kind, *about = question.split("\0", 1 if question.startswith(("file", "folder")) else 2)
        return self._answerers[kind](*about)

    def answer_with(self, kind: str, answerer: Callable[[str], Any]) -> Callable[[str], Any]:
        """Gives a function like ``answerer`` whose answers are remembered with all the others."""
        self._answerers[kind] = answerer
        return lambda about: self._ask(f"{kind}\0{about}")

    def start(self, function: ir.Function) -> Run:
        file = ir.file_of(function.key)
        run = Run(self, Frame(function, file), MOST_STEPS)
        if ir.name_of(function.key):
            run.frame = Frame(function, run.new_scope({}))
        return run

    def exists(self, path: str) -> bool:
        return self._ask(f"file\0{path}") is not None

    def is_folder(self, path: str) -> bool:
        return bool(self._ask(f"folder\0{path}"))

    def roots(self) -> tuple[str, ...]:
        roots: tuple[str, ...] = self._ask("roots")
        return roots

    def files_with_method(self, name: str) -> tuple[str, ...]:
        return self._ask(f"definers\0{name}") or ()

    def implementations(self, name: str) -> tuple[str, ...]:
        return self._ask(f"implementations\0{name}") or ()

    def locate(self, importer: str, name: str) -> str | None:
        found: str | None = self._ask(f"locate\0{importer[: importer.rfind('/') + 1]}\0{name}")
        return None if found == importer and not name.startswith(".") else found

    def module(self, file: str) -> ir.Module | None:
        """Whoever asks depends on all of the file."""
        return self._sources.module(file) if self.exists(file) else None

    def layout(self, file: str) -> ir.Layout:
        return self._ask(f"layout\0{file}") or ir.Layout({})

    def writers(self, file: str) -> dict[str, list[definitions.Writer]]:
        module = self.module(file)
        if module and file not in self._writers:
            self._writers[file] = definitions.of_module(module, self.language.mutators)
        return self._writers.get(file, {})

    def _code(self, key: str) -> tuple[str, str] | None:
        module = self.module(ir.file_of(key))
        function = module.functions.get(key) if module else None
        return (module.digests[function.unit], function.owner or "") if module and function else None

    def function(self, key: str) -> ir.Function | None:
        """Whoever asks depends on the text of its unit alone."""
        return self._sources.module(ir.file_of(key)).functions[key] if self._ask(f"code\0{key}") else None

    def definition(self, key: str) -> ir.Class | None:
        module = self.module(ir.file_of(key))
        return module.classes.get(key) if module else None

    def variable(self, file: str, name: str) -> Variable | None:
        found: Variable | None = self._ask(f"variable\0{file}\0{name}")
        return found

    def outline(self, key: str) -> Outline:
        return self._ask("outline\0" + key) or Outline((ClassRef(key),), {}, {}, {})

    def member(self, key: str, name: str) -> Frozen:
        return self._ask(f"member\0{key}\0{name}") or _UNKNOWN

    def field(self, key: str, name: str) -> Frozen:
        return self._ask(f"field\0{key}\0{name}") or _UNKNOWN

    def labelled_fields(self, key: str) -> tuple[str, ...]:
        return self._ask(f"labelled\0{key}") or ()

    def _summary(self, key: str) -> Summary | None:
        function = self.function(key)
        return summarise(self.start(function)) if function else None

    def summary(self, key: str) -> Summary | None:
        """``None`` for the call that closes a circle of recursion."""
        found: Summary | None = self._ask(f"summary\0{key}")
        return found

    def results(self, file: str) -> entries.FileResults:
        found: entries.FileResults = self._ask(f"results\0{file}")
        return found
