"""Decides the type of each column over all the files that have it, and how each file's cells become that."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from leakward.datasets.tables import cells
from leakward.datasets.tables.engine import Engine, Raw
from leakward.datasets.tables.table import Loaded, Options
from leakward.model.errors import InputError
from leakward.model.finding import BlindSpot


@dataclass(slots=True)
class Source:
    raw: Raw
    positions: dict[str, int]
    values: list[list[str]]
    """Some distinct values of each column."""
    padded: bool
    """Some of its cells have spaces around them."""
    decimal: str = "."
    expressions: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By a column's name in SQL: how it is read, and its type."""
    failures: list[str] = field(default_factory=list)


def decimal_mark(source: Source) -> str:
    part, names = source.raw.part, source.raw.names
    texts = [index for index, kind in enumerate(source.raw.types) if kind == "text"]
    votes = {vote: names[index] for index in texts for vote in cells.decimal_votes(source.values[index])}
    if "," in votes or "." in votes:
        return "," if "," in votes and ("." not in votes or part.delimiter == ";") else "."
    if "?." in votes and "?" not in votes and part.delimiter == ";":
        raise InputError(
            f"{part.name}: in the column '{votes['?.']}', a point may mark decimals or thousands. "
            "Settle it with --decimal . or --decimal ,"
        )
    if "?" in votes and part.delimiter not in ",;":
        raise InputError(
            f"{part.name}: in the column '{votes['?']}', a comma may mark decimals or thousands. "
            "Settle it with --decimal , or --decimal ."
        )
    return "," if "?" in votes and part.delimiter == ";" else "."


def convert(
    engine: Engine, sources: list[Source], name: str, shown: str, sql: str, options: Options, loaded: Loaded
) -> str:
    """Gives each source its expression for a column, and returns the column's type."""
    found = [(s, f"r{s.positions[name]}", s.raw.types[s.positions[name]], s.values[s.positions[name]]) for s in sources]
    ways = [cells.time_formats(values) if kind == "text" else {} for _, _, kind, values in found]
    filled = [
        (kind, values, source.decimal, way)
        for (source, _, kind, values), way in zip(found, ways, strict=True)
        if values
    ]
    order = None
    if filled and all(kind == "time" or way for kind, _, _, way in filled):
        unclear = [
            (source.raw.view, raw, way)
            for (source, raw, _, _), way in zip(found, ways, strict=True)
            if way and "" not in way
        ]
        order = _date_order(engine, unclear, shown, options, loaded) if unclear else ""
    is_number = bool(filled) and all(_is_number(kind, values) for kind, values, _, _ in filled)
    if order is None and options.time and filled and all(cells.look_like_dates(values) for _, values, _, _ in filled):
        detail = f"The dates in '{shown}' are in a form that is not known, so they were read as text."
        loaded.blind_spots.append(
            BlindSpot(kind="unread_values", detail=detail, where=shown, fix="Write them like 2024-01-31 14:30.")
        )
    result = "time" if order is not None else "number" if is_number else "text"
    for (source, raw, kind, values), way in zip(found, ways, strict=True):
        text = f"CAST({raw} AS STRING)"
        if result == "text":
            value = cells.as_text(
                text if kind in ("text", "time", "flag") else engine.replace(text, r"\.0$", ""),
                padded=any(each.padded for each in sources),
            )
        elif result == "time":
            value = engine.seconds(
                raw if kind == "time" else engine.time(f"trim({text})", way.get("", way.get(order or "", [])))
            )
        elif kind == "text":
            value = cells.as_number(engine, raw, values, _mark(values, source.decimal))
        else:
            value = f"CAST({text if kind == 'single' else raw} AS DOUBLE)"
        source.expressions[sql] = value, result
        if result != "text" and kind == "text":
            source.failures.append(
                f"CASE WHEN {sql} IS NULL THEN CASE WHEN {cells.is_not_a_gap(raw)} THEN '{sql} ' END END"
            )
    return result


def _mark(values: list[str], usual: str) -> str:
    """The file's decimal mark, unless the column can only be read with the other."""
    return usual if cells.are_numbers(values, usual) else "." if usual == "," else ","


def _is_number(kind: str, values: list[str]) -> bool:
    if kind == "time":
        return False
    return (
        cells.are_flags(values) or cells.are_numbers(values, ".") or (kind == "text" and cells.are_numbers(values, ","))
    )


def _date_order(
    engine: Engine,
    unclear: Sequence[tuple[str, str, dict[str, list[str]]]],
    name: str,
    options: Options,
    loaded: Loaded,
) -> str | None:
    """``day`` or ``month``, by which reads more of the column in all files. ``None`` leaves it as text."""
    orders = [order for order in ("day", "month") if all(order in way for _, _, way in unclear)]
    if len(orders) == 2 and options.date_order:
        return options.date_order
    if len(orders) == 2:
        day, month = (
            sum(
                engine.rows(f"SELECT count({engine.time(f'trim({raw})', way[order])}) FROM {view}")[0][0]
                for view, raw, way in unclear
            )
            for order in orders
        )
        orders = orders if day == month else ["day" if day > month else "month"]
    if len(orders) == 1:
        return orders[0]
    problem = (
        "may have the day or the month first" if orders else "has the day first in one file, and the month in another"
    )
    message = f"the column '{name}' {problem}." + (
        " Settle it with --date-order day or --date-order month." if orders else ""
    )
    if options.time:
        raise InputError(message)
    loaded.notices.append(f"Read as text: {message}")
    return None
