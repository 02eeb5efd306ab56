"""YAML as plain values that remember their lines.

Scalars follow YAML 1.2, not PyYAML's 1.1, in which Norway's ``NO`` is a boolean and ``12:30`` a number.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import yaml

from leakward.model.errors import InputError
from leakward.policy.textfile import read_text, shown

MAX_DEPTH = 100
MAX_VALUES = 1_000_000
_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,99})")
_FLOAT = re.compile(r"-?(0|[1-9][0-9]*)\.[0-9]+([eE][-+]?[0-9]+)?")

Place = Sequence[str | int]


class Map(dict[str, Any]):
    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str | int, int] = {}

    def put(self, key: str, value: Any, line: int) -> None:
        self[key] = value
        self.lines[key] = line


class Items(list[Any]):
    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str | int, int] = {}

    def put(self, value: Any, line: int) -> None:
        self.lines[len(self)] = line
        self.append(value)


@dataclass(frozen=True, slots=True)
class Document:
    path: Path
    root: Map

    def line(self, place: Place) -> int:
        """The line of the value at ``place``, or of the nearest thing around it."""
        node: Any = self.root
        line = 1
        for step in place:
            if not isinstance(node, Map | Items) or step not in node.lines:
                break
            line, node = node.lines[step], node[step]  # type: ignore[index]
        return line

    def fail(self, place: Place, problem: str) -> NoReturn:
        raise InputError(f"{shown(self.path)}:{self.line(place)}: {problem}")


def read_document(path: Path) -> Document:
    text = read_text(path)
    try:
        node = yaml.compose(text, yaml.SafeLoader)
        root = None if node is None else _Builder().build(node, 0)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = " ".join(filter(None, [error.context and f"{error.context},", error.problem]))
        hint = ' Put quotes around a value that starts with *, as in "*".' if "alias" in problem else ""
        if "unknown escape" in problem:
            hint = " Put single quotes around a value with a backslash."
        if "\u00a0" in text:
            hint += (
                f" Line {text[: text.index(chr(0xA0))].count(chr(10)) + 1} has a non-breaking space, which is no space."
            )
        raise InputError(f"{shown(path)}:{line}: not valid YAML: {problem}.{hint}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{shown(path)}:{line}: holds a control character. Save the file as UTF-8 text.") from None
    except RecursionError:
        raise InputError(f"{shown(path)}: nested more than {MAX_DEPTH} levels deep.") from None
    if root is not None and not isinstance(root, Map):
        raise InputError(f"{shown(path)}:1: expected settings such as 'version: 1' at the top level.")
    return Document(path, root or Map())


class _Builder:
    def __init__(self) -> None:
        self._values = 0  # aliases can multiply a small file

    def build(self, node: yaml.Node, depth: int) -> Any:
        self._values += 1
        if depth > MAX_DEPTH or self._values > MAX_VALUES:
            raise _problem(node, f"more than {MAX_DEPTH} levels or {MAX_VALUES:,} values")
        if not node.tag.startswith("tag:yaml.org,2002:") or "python/" in node.tag:
            raise _problem(node, f"the tag {node.tag} is not supported")
        if isinstance(node, yaml.MappingNode):
            return self._map(node, depth)
        if isinstance(node, yaml.SequenceNode):
            items = Items()
            for item in node.value:
                items.put(self.build(item, depth + 1), item.start_mark.line + 1)
            return items
        assert isinstance(node, yaml.ScalarNode)
        return node.value if node.style else _plain(node.value)

    def _map(self, node: yaml.MappingNode, depth: int) -> Map:
        result, merged = Map(), []
        for key, value_node in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _problem(key, "a key must be a word")
            if key.value in result:
                raise _problem(key, f"'{key.value}' is set twice, first on line {result.lines[key.value]}")
            value = self.build(value_node, depth + 1)
            bases = value if isinstance(value, Items) else [value]
            if key.value == "<<" and all(isinstance(base, Map) for base in bases):
                merged += bases
            else:
                result.put(key.value, value, key.start_mark.line + 1)
        for base in merged:
            for name in base:
                if name not in result:
                    result.put(name, base[name], base.lines[name])
        return result


def _plain(text: str) -> object:
    if text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _FLOAT.fullmatch(text) else text


def _problem(node: yaml.Node, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
