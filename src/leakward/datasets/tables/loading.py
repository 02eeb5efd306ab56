"""Loads the training and the test rows into an engine, with the same type for a column in both."""

from dataclasses import replace
from pathlib import Path

from leakward.datasets.tables import cells, converting
from leakward.datasets.tables.column_types import Source, convert, decimal_mark
from leakward.datasets.tables.engine import Engine, EngineError, Raw, number
from leakward.datasets.tables.files import Part
from leakward.datasets.tables.headers import check_names
from leakward.datasets.tables.table import Column, Loaded, Options, key
from leakward.model.errors import InputError, nearest
from leakward.model.finding import BlindSpot

_HEAD = 2000


def load(
    engine: Engine, train: list[Part], test: list[Part], options: Options, scratch: Path, *, labelled: bool = True
) -> Loaded:
    for plain in (True, False):
        loaded = Loaded()
        sides = [
            [
                converting.prepared(_bounded(part, options), scratch / f"{side}_{index}", loaded.notices, plain=plain)
                for index, part in enumerate(parts)
            ]
            for side, parts in (("train", train), ("test", test))
        ]
        try:
            _load(engine, sides[0], sides[1], options, loaded, labelled)
        except EngineError as error:
            if plain and any(part.format == "csv" for part in (*train, *test)):
                continue  # a plain copy either mends it, or names the line
            names = " or ".join(part.name for part in (*train, *test)[:4])
            raise InputError(
                f"{names}: it is damaged, or has a type of column that cannot be "
                f"read{f' ({error})' if str(error) else ''}."
            ) from None
        break
    return loaded


def _bounded(part: Part, options: Options) -> Part:
    return replace(part, bounds=replace(part.bounds, rows=options.most_rows, columns=options.most_columns))


def _load(
    engine: Engine, train: list[Part], test: list[Part], options: Options, loaded: Loaded, labelled: bool
) -> None:
    sides = {
        side: [_open(engine, part, f"raw_{side}_{index}", options) for index, part in enumerate(parts)]
        for side, parts in (("train", train), ("test", test))
        if parts
    }
    first = sides["train"][0]
    for sources in sides.values():
        _check_columns(sources, options, has_target=labelled and sources[0] is first)
    for name, position in first.positions.items():
        having = [source for sources in sides.values() for source in sources if name in source.positions]
        shown, sql = first.raw.names[position].strip() or f"column {position + 1}", f"c{position}"
        if any(source.raw.types[source.positions[name]] == "other" for source in having):
            _skip(loaded, shown, options)
            continue
        kind = convert(engine, having, name, shown, sql, options, loaded)
        loaded.columns.append(Column(shown, sql, kind, "test" in sides and name in sides["test"][0].positions))
    for side, sources in sides.items():
        if not sources[0].expressions:
            raise InputError(f"{sources[0].raw.part.name}: it has no column in common with {first.raw.part.name}.")
        engine.store(side, " UNION ALL ".join(map(_select, sources)))
        _report_failures(engine, side, sources[0].raw.part.name, loaded)


def _open(engine: Engine, part: Part, view: str, options: Options) -> Source:
    part.bounds.check(part.name, columns=len(part.header))
    raw = engine.open(part, view)
    _check_bounds(engine, raw)
    texts = [f"CAST(r{i} AS STRING)" if kind != "other" else "NULL" for i, kind in enumerate(raw.types)]
    head = engine.rows(f"SELECT {', '.join(texts)} FROM {view} LIMIT {_HEAD}")
    values = [cells.present([row[index] for row in head]) for index in range(len(texts))]
    for index, text in enumerate(texts):
        if not values[index] and len(head) == _HEAD and text != "NULL":
            found = engine.rows(f"SELECT {text} FROM {view} WHERE {cells.is_not_a_gap(text)} LIMIT {_HEAD}")
            values[index] = cells.present([row[0] for row in found])
    check_names(raw, values)
    names = [key(name.removeprefix("\ufeff")) or f"column {index + 1}" for index, name in enumerate(raw.names)]
    names = [raw.names[i].strip() if names.count(name) > 1 else name for i, name in enumerate(names)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"{part.name}: two columns are called '{twice}'. Rename one.")
    source = Source(
        raw,
        {name: index for index, name in enumerate(names)},
        values,
        len(head) < _HEAD or any(cell and cell != cell.strip() for row in head for cell in row),
    )
    source.decimal = options.decimal or decimal_mark(source)
    return source


def _check_bounds(engine: Engine, raw: Raw) -> None:
    name, bounds = raw.part.name, raw.part.bounds
    bounds.check(name, columns=len(raw.names))
    if bounds.rows and engine.rows(f"SELECT 1 FROM {raw.view} LIMIT 1 OFFSET {bounds.rows}"):
        bounds.check(name, rows=bounds.rows + 1)
    # These store a repeated text once, so only their cells tell how far they expand.
    if bounds.size and raw.part.format in ("parquet", "frame"):
        sizes = [f"sum(bit_length(CAST(r{i} AS STRING)))" for i, kind in enumerate(raw.types) if kind == "text"]
        (bits,) = engine.rows(f"SELECT {', '.join(sizes)} FROM {raw.view}") if sizes else [()]
        bounds.check(name, size=sum(filter(None, bits)) // 8)


def _check_columns(sources: list[Source], options: Options, *, has_target: bool) -> None:
    first = sources[0]
    for source in sources[1:]:
        if different := sorted(source.positions.keys() ^ first.positions.keys()):
            files = f"{first.raw.part.name} and {source.raw.part.name}"
            raise InputError(f"{files} do not have the same columns: only one has '{different[0]}'.")
    wanted = {"--target": options.target if has_target else None, "--group": options.group, "--time": options.time}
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


def _select(source: Source) -> str:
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
