"""Which fields of an API's documents are opaque. Everything else is scanned."""

from collections.abc import Iterable, Mapping

from leakward.payloads import ITEM
from leakward.payloads.nodes import Fields, Node

Path = tuple[str, ...]
Steps = tuple[int, ...]
"""The position of a value in each container on the way to it."""


def parse_path(spelled: str) -> Path:
    return tuple(part for part in spelled.replace(ITEM, f".{ITEM}").split(".") if part)


class Shape:
    """Paths are whole, as in ``messages[].tool_call_id``, so that a user's own ``id`` is never exempt."""

    def __init__(self, opaque: Iterable[str | Path] = (), sealed: Mapping[str, Iterable[str]] | None = None) -> None:
        """``opaque`` are strings to leave alone. ``sealed`` are objects to leave alone, each by its ``type``."""
        self._opaque = frozenset(parse_path(path) if isinstance(path, str) else path for path in opaque)
        self._sealed = {parse_path(path): frozenset(types) for path, types in (sealed or {}).items()}
        self._on_the_way = {path[:end] for path in (*self._opaque, *self._sealed) for end in range(len(path) + 1)}

    def plus(self, opaque: Iterable[Path]) -> "Shape":
        return Shape([*self._opaque, *opaque], {".".join(path): types for path, types in self._sealed.items()})

    def without_opaque(self, node: Node, path: Path, hidden: set[Steps], steps: Steps = ()) -> Node:
        """A copy to scan. Where something was left out is added to ``hidden``."""
        if path not in self._on_the_way:
            return node
        if (type(node) is str and path in self._opaque) or (type(node) is Fields and self._is_sealed(node, path)):
            hidden.add(steps)
            return None
        if type(node) is Fields:
            return Fields(
                (key, self.without_opaque(value, (*path, key or ""), hidden, (*steps, place)))
                for place, (key, value) in enumerate(node)
            )
        if type(node) is list:
            inner = (*path, ITEM)
            return [self.without_opaque(item, inner, hidden, (*steps, place)) for place, item in enumerate(node)]
        return node

    def leaves_alone(self, node: object, path: Path) -> bool:
        """For what ``json.loads`` gives."""
        if isinstance(node, dict):
            return path in self._sealed and str(node.get("type")) in self._sealed[path]
        return isinstance(node, str) and path in self._opaque

    def _is_sealed(self, fields: Fields, path: Path) -> bool:
        types = [value for key, value in fields if key == "type"] if path in self._sealed else []
        return len(types) == 1 and type(types[0]) is str and types[0] in self._sealed[path]


NOTHING_OPAQUE = Shape()
