"""Loads the training and the test rows into an engine, with the same type for a column in both."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from leakward.datasets.tables import cells, converting
from leakward.datasets.tables.engine import Engine, EngineError, Raw, number
from leakward.datasets.tables.files import Part
from leakward.model.errors import InputError, nearest
from leakward.model.finding import BlindSpot

MOST_COLUMNS = 2000
_HEAD = 2000


@dataclass(frozen=True, slots=True)
class Options:
    target: str
    group: str | None = None
    time: str | None = None
    date_order: str | None = None
    decimal: str | None = None


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    sql: str
    type: str
    """``number``, ``text`` or ``time``, which is a number of seconds."""
    in_test: bool


@dataclass(slots=True)
class Loaded:
    """The engine now has the tables ``train`` and, if one was given, ``test``."""

    columns: list[Column] = field(default_factory=list)
    blind_spots: list[BlindSpot] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def named(self, name: str) -> Column:
        found = [column for column in self.columns if column.name == name]
        return (found or [column for column in self.columns if key(column.name) == key(name)])[0]


def key(name: str) -> str:
    return " ".join(name.split()).casefold()


@dataclass(slots=True)
class _Source:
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


def load(engine: Engine, train: list[Part], test: list[Part], options: Options, scratch: Path) -> Loaded:
    for plain in (True, False):
        loaded = Loaded()
        sides = [
            [
                converting.prepared(part, scratch / f"{side}_{index}", loaded.notices, plain=plain)
                for index, part in enumerate(parts)
            ]
            for side, parts in (("train", train), ("test", test))
        ]
        try:
            _load(engine, sides[0], sides[1], options, loaded)
        except EngineError as error:
            if plain and any(part.format == "csv" for part in (*train, *test)):
                continue  # a plain copy either mends it, or names the line
            names = " or ".join(part.name for part in (*train, *test)[:4])
            raise InputError(
                f"{names}: it is damaged, or holds no table{f' ({error})' if str(error) else ''}."
            ) from None
        break
    return loaded


def _load(engine: Engine, train: list[Part], test: list[Part], options: Options, loaded: Loaded) -> None:
    sides = {
        side: [_open(engine, part, f"raw_{side}_{index}", options) for index, part in enumerate(parts)]
        for side, parts in (("train", train), ("test", test))
        if parts
    }
    first = sides["train"][0]
    for sources in sides.values():
        _check_columns(sources, options, is_train=sources[0] is first)
    for name, position in first.positions.items():
        having = [source for sources in sides.values() for source in sources if name in source.positions]
        shown, sql = first.raw.names[position].strip() or f"column {position + 1}", f"c{position}"
        if any(source.raw.types[source.positions[name]] == "other" for source in having):
            _skip(loaded, shown, options)
            continue
        kind = _convert(engine, having, name, shown, sql, options, loaded)
        loaded.columns.append(Column(shown, sql, kind, "test" in sides and name in sides["test"][0].positions))
    for side, sources in sides.items():
        if not sources[0].expressions:
            raise InputError(f"{sources[0].raw.part.name}: it has no column in common with {first.raw.part.name}.")
        engine.store(side, " UNION ALL ".join(map(_select, sources)))
        _report_failures(engine, side, sources[0].raw.part.name, loaded)


def _open(engine: Engine, part: Part, view: str, options: Options) -> _Source:
    raw = engine.open(part, view)
    if len(raw.names) > MOST_COLUMNS:
        raise InputError(f"{part.name}: it has {len(raw.names):,} columns, and the limit is {MOST_COLUMNS:,}.")
    names = [key(name.removeprefix("\ufeff")) or f"column {index + 1}" for index, name in enumerate(raw.names)]
    names = [raw.names[i].strip() if names.count(name) > 1 else name for i, name in enumerate(names)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"{part.name}: two columns are called '{twice}'. Rename one.")
    texts = [f"CAST(r{i} AS STRING)" if kind != "other" else "NULL" for i, kind in enumerate(raw.types)]
    head = engine.rows(f"SELECT {', '.join(texts)} FROM {view} LIMIT {_HEAD}")
    values = [cells.present([row[index] for row in head]) for index in range(len(names))]
    for index, text in enumerate(texts):
        if not values[index] and len(head) == _HEAD and text != "NULL":
            found = engine.rows(f"SELECT {text} FROM {view} WHERE {cells.is_not_a_gap(text)} LIMIT {_HEAD}")
            values[index] = cells.present([row[0] for row in found])
    source = _Source(
        raw,
        {name: index for index, name in enumerate(names)},
        values,
        len(head) < _HEAD or any(cell and cell != cell.strip() for row in head for cell in row),
    )
    source.decimal = options.decimal or _decimal(source)
    return source


def _decimal(source: _Source) -> str:
    part, names = source.raw.part, source.raw.names
    texts = [index for index, kind in enumerate(source.raw.types) if kind == "text"]
    votes = {vote: names[index] for index in texts for vote in cells.decimal_votes(source.values[index])}
    if "," in votes or "." in votes:
        return "," if "," in votes and ("." not in votes or part.delimiter == ";") else "."
    if "?" in votes and part.delimiter not in ",;":
        raise InputError(
            f"{part.name}: in the column '{votes['?']}', a comma may mark decimals or thousands. "
            "Settle it with --decimal , or --decimal ."
        )
    return "," if "?" in votes and part.delimiter == ";" else "."


def _check_columns(sources: list[_Source], options: Options, *, is_train: bool) -> None:
    first = sources[0]
    for source in sources[1:]:
        if different := sorted(source.positions.keys() ^ first.positions.keys()):
            files = f"{first.raw.part.name} and {source.raw.part.name}"
            raise InputError(f"{files} do not have the same columns: only one has '{different[0]}'.")
    wanted = {"--target": options.target if is_train else None, "--group": options.group, "--time": options.time}
    for flag, name in wanted.items():
        if name is not None and key(name) not in first.positions and name not in first.positions:
            hint = nearest(name, [each.strip() for each in first.raw.names])
            raise InputError(f"{first.raw.part.name}: there is no column '{name}' for {flag}. {hint}")


def _skip(loaded: Loaded, name: str, options: Options) -> None:
    if key(name) in (key(each) for each in (options.target, options.group, options.time) if each):
        raise InputError(f"the column '{name}' holds lists, objects or bytes. It must hold numbers, text or times.")
    detail = f"The column '{name}' holds lists, objects or bytes, so it was not checked."
    loaded.blind_spots.append(
        BlindSpot(kind="skipped_column", detail=detail, where=name, fix="Flatten it into plain columns.")
    )


def _convert(
    engine: Engine, sources: list[_Source], name: str, shown: str, sql: str, options: Options, loaded: Loaded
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
    is_number = bool(filled) and all(_is_number(kind, values, decimal) for kind, values, decimal, _ in filled)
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
            value = cells.as_number(
                engine, raw, values, source.decimal if cells.are_numbers(values, source.decimal) else "."
            )
        else:
            value = f"CAST({text if kind == 'single' else raw} AS DOUBLE)"
        source.expressions[sql] = value, result
        if result != "text" and kind == "text":
            source.failures.append(
                f"CASE WHEN {sql} IS NULL THEN CASE WHEN {cells.is_not_a_gap(raw)} THEN '{sql} ' END END"
            )
    return result


def _is_number(kind: str, values: list[str], decimal: str) -> bool:
    if kind == "time":
        return False
    return (
        cells.are_flags(values)
        or cells.are_numbers(values, ".")
        or (kind == "text" and cells.are_numbers(values, decimal))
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


def _select(source: _Source) -> str:
    values = source.expressions
    inner = ", ".join(f"{value} AS {sql}" for sql, (value, _) in values.items())
    # Not a number is a missing one, and the two zeros are one.
    outer = [
        sql if values[sql][1] == "text" else f"CASE WHEN NOT isnan({sql}) THEN {sql} + {number(0)} END AS {sql}"
        for sql in values
    ]
    failed = f"concat_ws('', {', '.join(source.failures)})" if source.failures else "''"
    any_value = f"coalesce({', '.join(f'CASE WHEN {sql} IS NOT NULL THEN 1 END' for sql in values)}) IS NOT NULL"
    return (
        f"SELECT {', '.join(outer)}, {failed} AS failed FROM (SELECT *, {inner} FROM {source.raw.view}) t WHERE "
        f"{any_value}"
    )


def _report_failures(engine: Engine, side: str, file: str, loaded: Loaded) -> None:
    ((rows, failures),) = engine.rows(f"SELECT count(*), count(CASE WHEN failed <> '' THEN 1 END) FROM {side}")
    if not rows:
        raise InputError(f"{file}: it has no rows.")
    if not failures:
        return
    sums = [f"count(CASE WHEN instr(failed, '{column.sql} ') > 0 THEN 1 END)" for column in loaded.columns]
    (counts,) = engine.rows(f"SELECT {', '.join(sums)} FROM {side} WHERE failed <> ''")
    for column, count in zip(loaded.columns, counts, strict=True):
        if count:
            detail = (
                f"{file}: {count:,} of the values in '{column.name}' cannot be read as a {column.type}, and count as "
                "missing."
            )
            fix = "Correct those values, or leave them empty."
            loaded.blind_spots.append(
                BlindSpot(kind="unread_values", detail=detail, where=f"{side}: {column.name}", fix=fix)
            )
