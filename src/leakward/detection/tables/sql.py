"""SQL: the rows of INSERT and COPY, and what SET and WHERE put beside a column. The table is the outer key."""

import re
from collections.abc import Generator, Iterator

from leakward.detection.tables.cells import Cell, Escapes, Record, under
from leakward.detection.tables.delimited import row_at
from leakward.payloads.patterns import lazy

_NAME = r"""(?:[^\W\d][\w$]{0,127}+|"[^"\n]{1,128}+"|`[^`\n]{1,128}+`|\[[^\]\n]{1,128}+\])"""
_PATH = rf"(?:{_NAME}\.){{0,3}}+{_NAME}"
# A backslash escapes a quote in MySQL alone, so one that ends a value is taken as it stands.
_STRING = r"""'(?:[^'\\]++|''|\\(?!'\s?[,);]).|\\)*+'|"(?:[^"\\]++|""|\\.)*+\""""
_NUMBER = r"-?\d[\d.]*+(?!\w)"
_LITERAL = rf"(?:(?:[neu]|_\w{{1,12}}+|date|timestamp)\s?|\w{{1,20}}+\(\s?(?=')|)(?P<literal>{_STRING}|{_NUMBER})"
_OPERATOR = r"(?:[=!]?=|<>|[<>]=?|\b(?:not\s++)?(?:i?like|between)\b)"
_LIST = r"\b(?:not\s++)?in\s*+\("
_COLUMN = rf"(?:\w{{1,20}}+\()?(?P<column>{_PATH})\)?(?:::\w++)?\s*+"
_FLAGS = re.VERBOSE | re.IGNORECASE | re.DOTALL

_INSERT = lazy(
    rf"""into\s++(?:table\s++)?(?P<table>{_PATH})(?:\s++as\s++{_NAME})?
    \s*+(?:\((?P<columns>\s*+{_PATH}(?:\s*+,\s*+{_PATH})*+)\s*+\)\s*+)?
    (?:overriding\s\w++\svalue\s++)?(?:values?\s*+(?:row\s*+)?\(|(?P<set>set)\s)""",
    _FLAGS,
)
_COPY = lazy(
    rf"""copy\s++(?P<table>{_PATH})\s*+(?:\((?P<columns>\s*+{_NAME}(?:\s*+,\s*+{_NAME})*+)\s*+\)\s*+)?
    from\s++stdin(?P<options>[^\n]{{0,200}}+)\n""",
    _FLAGS,
)
_CREATE = lazy(rf"create\stable\s++(?:if\snot\sexists\s++)?(?P<table>{_PATH})\s*+\(", _FLAGS)
_UPDATE = lazy(rf"update\s++(?:only\s++)?{_PATH}\s++(?:(?:as\s++)?(?!set\s){_NAME}\s++)?set\s", _FLAGS)
_WHERE = lazy(rf"where\s[\s(]{{0,200}}+(?:not\s++)?{_COLUMN}(?:{_OPERATOR}|{_LIST}|\bis\s(?:not\s)?null)", _FLAGS)

_NAMES = lazy(_NAME)
_PATHS = lazy(_PATH)
_ITEM_TOKEN = lazy(rf"""{_STRING}|--[^\n]*+|[(),;'"]""", re.DOTALL)
_VALUE = lazy(rf"\s*+(?:--[^\n]*+\s*+)?{_LITERAL}", _FLAGS)
_DEFINITION = lazy(
    rf"\s*+(?:--[^\n]*+\s*+)*+(?!(?:constraint|primary|foreign|unique|check|fulltext)\b|(?:key|index)\s++[`(])({_NAME})",
    _FLAGS,
)
_NEXT_ROW = lazy(r"\s*+,\s*+(?:--[^\n]*+\s*+)?(?:row\s*+)?\(", _FLAGS)
_CLAUSE_TOKEN = lazy(
    rf"""
    (?P<end>;|\n\s?\n)
    | \b(?:from|join|update|into)\s++(?:only\s++)?(?P<table>{_PATH})
      (?:\s++(?:as\s++)?(?!(?:set|where|on|join|left|right|inner|full|cross|using)\b)(?P<alias>{_NAME}))?
    | {_COLUMN}(?:(?P<list>{_LIST})|{_OPERATOR}\s*+{_LITERAL}(?!\.))
    | '[^'\n]{{0,400}}+' | "[\w -]{{1,128}}+" | \w++
    | (?P<outside>"|```)  # the string or the block that holds the statement ends
    """,
    _FLAGS,
)
_ANY_LITERAL = lazy(r"""[=(]\s*+[\d"-]|'|(?i:like|between)\s""")
_COPY_END = lazy(r"\\\.|\r?\n|\Z")
# A driver's or a template's parameter, or the code between two strings that are joined.
_PARAMETER = lazy(r"""\?\d*|%(?:\(\w+\))?[sdv]|[$:@](?:\d+|p\d+|[A-Za-z_]+)|[$#]?\{.*\}|\\?["']\s*[+.&|].*""")
_CONTROLS = {"\\n": "\n", "\\r": "\r", "\\t": "\t"}
_ESCAPES = Escapes(lazy(r"""''|""|\\['"\\nrt]"""), lambda escape: _CONTROLS.get(escape, escape[1]))
_THRESHOLD = lazy(r"(?:<(?!>)|(?<!<)>)=?\s*+\Z")  # `salary > 50000` is nobody's salary
_LOOK_BACK = 400
_IDLE_WORDS = 16  # with no table or comparison in this many, the statement has given way to prose

_STARTS = {"into": _INSERT, "copy": _COPY, "create table": _CREATE, "update": _UPDATE, "where": _WHERE}
WORDS = tuple(_STARTS)
"""A text without any of these holds nothing to read."""


def records(text: str, starts: list[tuple[int, str]]) -> Iterator[Record]:
    """``starts`` are the places of the ``WORDS``, in order."""
    created: dict[str, list[str]] = {}
    position = 0
    for start, word in starts:
        if start < position or text[start - 1 : start].isalnum() or not (head := _STARTS[word].match(text, start)):
            continue
        if word == "create table":
            items, position = _items(text, head.end())
            definitions = (_DEFINITION.match(text, *item) for item in items)
            created[_last_name(head["table"])] = [_last_name(each[1]) for each in definitions if each]
        elif word in ("update", "where") or (word == "into" and head["set"]):
            if not _ANY_LITERAL.search(text, head.start(), head.end() + _LOOK_BACK):
                continue
            first = _statement_start(text, position, start) if word == "where" else start
            record, position = _comparisons(text, first, head.end())
            yield record
        else:
            table = _last_name(head["table"])
            columns = [_last_name(column) for column in _PATHS.findall(head["columns"] or "")]
            read = _inserted if word == "into" else _copied
            position = yield from read(head, table, columns or created.get(table, []))


def _inserted(head: re.Match[str], table: str, columns: list[str]) -> Generator[Record, None, int]:
    text, position = head.string, head.end()
    while True:
        items, position = _items(text, position)
        if len(items) == len(columns) or position == len(text):  # a log may cut a statement short
            literals = zip(columns, (_VALUE.match(text, *item) for item in items), strict=False)
            yield [cell for column, value in literals if value and (cell := _cell(table, column, value))]
        if not (more := _NEXT_ROW.match(text, position)):
            return position
        position = more.end()


def _copied(head: re.Match[str], table: str, columns: list[str]) -> Generator[Record, None, int]:
    text, position, options = head.string, head.end(), head["options"].lower()
    delimiter = next((sign for sign in ",;|" if f"'{sign}'" in options), "," if "csv" in options else "\t")
    if "header" in options and "header false" not in options:
        position = row_at(text, position, delimiter)[1]
    while not _COPY_END.match(text, position):
        row, position = row_at(text, position, delimiter)
        if len(row) != len(columns):
            break
        cells = zip(columns, row, strict=True)
        yield [Cell(under((table,), column), *cell, _ESCAPES) for column, cell in cells if cell[0] != "\\N"]
    return position


def _items(text: str, start: int) -> tuple[list[tuple[int, int]], int]:
    """The spans between the commas of a bracket that is open at ``start``, and where it ends."""
    items: list[tuple[int, int]] = []
    depth = 0
    for token in _ITEM_TOKEN.finditer(text, start):
        sign = token[0]
        if sign in ("'", '"'):  # never closed
            return items, len(text) if "\n" not in text[token.end() : token.end() + _LOOK_BACK] else token.end()
        if sign == ";" or (not depth and sign in ",)"):
            items.append((start, token.start()))
            start = token.end()
            if sign != ",":
                return items, start
        elif sign in "()":
            depth += 1 if sign == "(" else -1
    return [*items, (start, len(text))], len(text)


def _statement_start(text: str, first: int, where: int) -> int:
    first = max(first, where - _LOOK_BACK)
    before = text[first:where].encode("ascii", "replace").lower()
    start = before.rfind(b"from")
    return first + start if start > max(before.rfind(b";"), before.rfind(b"\n\n")) else where


def _comparisons(text: str, position: int, head_end: int) -> tuple[Record, int]:
    tables: dict[str, str] = {}
    values: list[tuple[str, re.Match[str]]] = []
    idle = 0
    while (idle < _IDLE_WORDS or position < head_end) and (token := _CLAUSE_TOKEN.search(text, position)):
        position, idle = token.end(), 0 if token["table"] or token["column"] else idle + 1
        if token["end"] or token["outside"]:
            break
        if token["table"]:
            tables[_last_name(token["alias"] or token["table"])] = _last_name(token["table"])
        elif token["list"]:
            if _VALUE.match(text, position):
                items, position = _items(text, position)
                values += [(token["column"], value) for item in items if (value := _VALUE.match(text, *item))]
        elif token["column"] and not (token["column"].endswith('"') and token["literal"].endswith('"')):
            values.append((token["column"], token))  # where double quotes are a name's, they are no string's
    only = next(iter(tables.values())) if len(tables) == 1 else ""
    record = []
    for column, value in values:
        *owners, name = (name.strip('"`[]') for name in _NAMES.findall(column))
        if cell := _cell(tables.get(owners[-1], owners[-1]) if owners else only, name, value):
            record.append(cell)
    return record, max(position, head_end)


def _cell(table: str, column: str, value: re.Match[str]) -> Cell | None:
    literal, start = value["literal"], value.start("literal")
    if literal[0] in "'\"":
        literal, start = literal[1:-1], start + 1
    if _PARAMETER.fullmatch(literal):
        return None
    lead = value.string[value.start() : start].lower()
    if _THRESHOLD.search(lead) and value["literal"][0] not in "'\"":
        return None
    if "like" in lead:
        literal, start = literal.strip("%"), start + len(literal) - len(literal.lstrip("%"))
    return Cell(under((table,), column), literal, start, _ESCAPES)


def _last_name(path: str) -> str:
    name: str = _NAMES.findall(path)[-1]
    return name.strip('"`[]')
