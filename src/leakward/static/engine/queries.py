"""Remembers each answer with the questions that it was made from, so that a rescan repeats only what an edit touched.

An answer never depends on the order of the questions. Questions that need each other are always answered starting
from the first of them by name, and the one that closes the circle gets ``None``.
"""

import contextlib
import pickle
import sys
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

Record: TypeAlias = tuple[tuple[str, ...] | None, bytes]
"""The questions that an answer was made from, and the answer. One made from none is a fact about the files."""
_NO_CIRCLE = sys.maxsize


class Queries:
    def __init__(self, answer: Callable[[str], Any], earlier: Mapping[str, Record], *, keep: bool) -> None:
        self.records: dict[str, Record] = {}
        self.computed: list[str] = []
        self._answer = answer
        self._earlier = earlier
        self._keep = keep
        self._values: dict[str, Any] = {}
        self.changed: set[str] = set()
        self._doubted: set[str] = set()
        self._asked: dict[str, None] = {}
        self._open: dict[str, int] = {}
        """Being answered, or answered within a circle that is not closed yet; in the order in which they began."""
        self._drafts: dict[str, tuple[Any, dict[str, None]]] = {}
        self._lowest = _NO_CIRCLE

    def adopt_earlier(self) -> None:
        """Take over each earlier answer that no changed fact leads to. Each comes after what it was made from."""
        suspect: set[str] = set()
        for key, record in self._earlier.items():
            if record[0] is None:
                self._settle(key)
                if key in self.changed:
                    suspect.add(key)
            elif suspect and not suspect.isdisjoint(record[0]):
                suspect.add(key)
            else:
                self.records[key] = record

    def ask(self, key: str) -> Any:
        self._asked[key] = None
        values = self._values
        if (known := values.get(key, values)) is not values:
            return known
        self._settle(key)
        if key not in values:
            if key not in self.records:
                return self._drafts[key][0] if key in self._drafts else None
            values[key] = pickle.loads(self.records[key][1])
        return values[key]

    def _settle(self, key: str, *, as_root: bool = False) -> None:
        if key in self.records:
            return
        if key in self._open:
            self._lowest = min(self._lowest, self._open[key])
            return
        index = self._open[key] = len(self._open)
        lowest, asked = self._lowest, self._asked
        if self._still_holds(key):
            del self._open[key]
            self.records[key] = self._earlier[key]
            return
        if len(self._open) > index + 1:
            self._forget(index + 1)
        self._lowest, self._asked = _NO_CIRCLE, {}
        try:
            self._drafts[key] = self._answer(key), self._asked
        except Exception:
            # The fault is the asker's now, and holds for as long as what led to it does.
            asked.pop(key, None)
            asked.update({other: None for other in self._asked if other in self.records})
            self._lowest, self._asked = lowest, asked
            self._forget(index)
            raise
        reaches_back, self._asked = self._lowest < index, asked
        if reaches_back:
            self._lowest = min(lowest, self._lowest)
            return
        self._lowest = lowest
        members = [key] if len(self._open) == index + 1 else list(self._open)[index:]
        if as_root or min(members) == key:
            self._commit(members)
            self._forget(index)
        else:
            self._forget(index)
            self._settle(min(members), as_root=True)
            self._settle(key, as_root=True)

    def _still_holds(self, key: str) -> bool:
        earlier = self._earlier.get(key)
        if earlier is None or earlier[0] is None or key in self._doubted:
            return False
        records, changed = self.records, self.changed
        for other in earlier[0]:
            if other not in records:
                with contextlib.suppress(Exception):  # it is raised again if the new answer still asks for it
                    self._settle(other)
            if other in changed or other not in records:
                self._doubted.add(key)
                return False
        return True

    def _forget(self, start: int) -> None:
        while len(self._open) > start:
            self._drafts.pop(self._open.popitem()[0], None)

    def _commit(self, members: list[str]) -> None:
        asked = self._drafts[members[0]][1]
        for member in members[1:]:
            asked.update(self._drafts[member][1])
        for member in members:
            asked.pop(member, None)
        sources = tuple(map(sys.intern, asked)) or None
        for member in members:
            value = self._values[member] = self._drafts[member][0]
            packed = pickle.dumps(value, pickle.HIGHEST_PROTOCOL) if self._keep else b""
            self.records[sys.intern(member)] = sources, packed
            self.computed.append(member)
            earlier = self._earlier.get(member)
            # repr sees the order of a dict, which decides the trace that is shown.
            if earlier is None or (earlier[1] != packed and repr(pickle.loads(earlier[1])) != repr(value)):
                self.changed.add(member)
