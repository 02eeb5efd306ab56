"""What a column's text stands for: numbers, times or text. A sample decides, and gives the SQL that converts it."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from leakward.datasets.tables.engine import Engine

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "NaT")
_MISSING_NUMBER = (*MISSING, "?", "-", ".", "None", "none")
_LEAST_SHARE = 0.95
_FEW_CODES = 20
_ORNAMENTS = "[$€£¥₹%\u00a0\u202f ]"
_ORNAMENT = re.compile(_ORNAMENTS)
_NEGATIVE, _SIGNS = "^[(\u2212]|-$", "^[(\u2212]|[)-]$"
"""The other ways in which spreadsheets write a minus."""
_PLAIN = re.compile(r"(?i)[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf(?:inity)?)", re.ASCII)
_POINT = re.compile(r"[+-]?\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?", re.ASCII)
_COMMA = re.compile(r"(?i)[+-]?(?:(?:\d{1,3}(?:\.\d{3})+|\d+)(?:,\d+)?(?:e[+-]?\d+)?|inf(?:inity)?)", re.ASCII)
_SPACED = re.compile(r"[$€£¥₹]?\s?[+-]?[$€£¥₹]?\d{1,3}(?:\s\d{3})*[\d.,]*\s?[$€£¥₹%]?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?| UTC)?)?", re.ASCII)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_DATE_LIKE = re.compile(r"\w{1,9}[-/. ]\w{1,9},?[-/. ]\d")
_CLOCKS = ("", ", %H:%M:%S", ", %H:%M", " %H:%M:%S", " %H:%M", " %I:%M:%S %p", " %I:%M %p")
_DAY_FIRST = [f"%d{mark}%m{mark}{year}" for mark in "/.-" for year in ("%y", "%Y")]
_MONTH_FIRST = [f"%m{mark}%d{mark}{year}" for mark in "/-" for year in ("%y", "%Y")]
_CLEAR = ["%Y/%m/%d", "%Y-%m-%d", "%Y.%m.%d", "%d %b %Y", "%d %B %Y", "%d-%b-%y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"]


def _listed(words: Sequence[str]) -> str:
    return ", ".join(f"'{word}'" for word in words)


def present(values: Sequence[str | None]) -> list[str]:
    """Its distinct values that are not marks for a missing one."""
    return [
        value for value in dict.fromkeys(v.strip() for v in values if v is not None) if value not in _MISSING_NUMBER
    ]


def _bare(value: str) -> str:
    if value[0] in "(\u2212" or value[-1] == "-":
        return "-" + _bare(value.strip("()\u2212-") or "?")
    return _ORNAMENT.sub("", value) if _ORNAMENT.search(value) and _SPACED.fullmatch(value) else value


def decimal_votes(values: Sequence[str]) -> set[str]:
    """The decimal marks that these values can only be read with. ``?`` and ``?.`` are for marks that may be either."""
    bare = [_bare(value) for value in values[:300]]
    point = all(_PLAIN.fullmatch(value) or _POINT.fullmatch(value) for value in bare)
    comma = all(map(_COMMA.fullmatch, bare))
    if point and comma:
        dotted = [value for value in bare if "." in value]
        is_grouped = dotted and not any(value.lstrip("+-").startswith("0") for value in dotted)
        return {"?"} if any("," in value for value in bare) else {"?."} if is_grouped else {"."} if dotted else set()
    return {"."} if point else {","} if comma else set()


def are_flags(values: Sequence[str]) -> bool:
    return bool(values) and {value.lower() for value in values} <= {"true", "false"}


def are_numbers(values: Sequence[str], decimal: str) -> bool:
    """A few stray words among many numbers do not make them text. Long codes are text, as a float would round them."""
    values = values[:: len(values) // 400 + 1]
    styles = (_COMMA,) if decimal == "," else (_PLAIN, _POINT)
    fitting = [v for v in values if styles[0].fullmatch(v) or any(style.fullmatch(_bare(v)) for style in styles)]
    if any(len(value) > 15 and value.lstrip("-").isdecimal() for value in fitting):
        return False
    return len(fitting) == len(values) or (len(fitting) > _FEW_CODES and len(fitting) >= _LEAST_SHARE * len(values))


def as_number(engine: Engine, raw: str, values: Sequence[str], decimal: str) -> str:
    if are_flags(values):
        return f"CAST(CASE lower(trim({raw})) WHEN 'true' THEN 1 WHEN 'false' THEN 0 END AS DOUBLE)"
    if any(_bare(value) != value for value in values):
        raw = engine.replace(raw, _ORNAMENTS, "")
        sign = f"CASE WHEN {engine.replace(raw, _NEGATIVE, '')} <> {raw} THEN '-' ELSE '' END"
        raw = f"concat({sign}, {engine.replace(raw, _SIGNS, '')})"
    if decimal == ",":
        return f"TRY_CAST(replace(replace({raw}, '.', ''), ',', '.') AS DOUBLE)"
    return f"coalesce(TRY_CAST({raw} AS DOUBLE), TRY_CAST(replace({raw}, ',', '') AS DOUBLE))"


def as_text(raw: str, *, padded: bool) -> str:
    value = f"trim({raw})" if padded else raw
    return f"CASE WHEN {value} NOT IN ({_listed(MISSING)}) THEN {value} END"


def is_not_a_gap(raw: str) -> str:
    return f"trim({raw}) NOT IN ({_listed(_MISSING_NUMBER)})"


@lru_cache(maxsize=4096)
def _fits(value: str, form: str) -> bool:
    try:
        datetime.strptime(value, form)
    except ValueError:
        return False
    return True


def _forms(values: Sequence[str], dates: Sequence[str]) -> list[str] | None:
    """The formats that together read nearly all of the values."""
    found: list[str] = []
    failures = 0
    for value in values:
        if not any(_fits(value, form) for form in found):
            form = next((date + clock for date in dates for clock in _CLOCKS if _fits(value, date + clock)), None)
            found += [form] if form else []
            failures += not form
            if failures > (1 - _LEAST_SHARE) * len(values):
                return None
    return found


def look_like_dates(values: Sequence[str]) -> bool:
    return bool(values) and all(
        _YEAR.search(value) and _DATE_LIKE.match(value) and len(value) < 40 for value in values[:100]
    )


def time_formats(values: Sequence[str]) -> dict[str, list[str]]:
    """Each way to read the values as times, under ``day``, ``month`` or, if their order is clear, nothing."""
    some = values[:: len(values) // 100 + 1]
    if not some or sum(bool(_DATE_LIKE.match(value)) and len(value) < 40 for value in some) < _LEAST_SHARE * len(some):
        return {}
    if sum(bool(_ISO.fullmatch(value)) for value in some) >= _LEAST_SHARE * len(some):
        return {"": []}
    if clear := _forms(some, _CLEAR):
        return {"": clear}
    ways = {"day": _forms(some, _DAY_FIRST), "month": _forms(some, _MONTH_FIRST)}
    return {order: forms for order, forms in ways.items() if forms}
