"""What the functions of Python's standard library, and a few that nearly every project uses, do with data."""

from leakward.static import ir
from leakward.static.engine import access, calls, classes, data, expressions, operators
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import (
    ANY,
    ANYTHING,
    BASE,
    BOOLEAN,
    DUMP,
    HIDDEN,
    KEYS,
    NONE,
    NOTHING,
    OPAQUE,
    PLAIN,
    UNSET,
    Alias,
    Closure,
    External,
    Instance,
    Many,
    Ref,
    Value,
    const,
    join,
    join_all,
    only_const,
    only_ref,
    without,
)
from leakward.static.python import containers, reflection, unknowns  # noqa: F401 - it registers models
from leakward.static.python.registry import MODELS, Model, models

_FILES = "\0files"


def call_external(run: Run, external: External, receiver: Value, given: Given) -> Value:
    path = external.path
    if model := MODELS.get(path):
        return model(run, given) or PLAIN
    name = path.rpartition(".")[2]
    made = External(f"{path}()", external.address)
    if name[:1].isupper() and name[-1] != ")":
        return unknowns.construct_foreign(run, made, given)
    is_method = "()" in path or any(type(atom) is not External for atom in receiver)
    if name.endswith(")") and calls.callables(run, given.get(0)):  # a decorator that is applied by hand
        return given.get(0)
    if not is_method and name not in ("get", "getlist", "items", "values", "keys", "pop", "copy"):
        receiver = NOTHING
    result = unknowns.call_unknown(run, receiver, name, given)
    if OPAQUE in result and not any(isinstance(atom, Instance | Many) for atom in result):
        return {**result, made: ()} if path.count("(") < 1 or run.family.knows(path) else result
    return join(result, {made: ()}) if run.family.knows(path) else result


@models("builtins", "len")
def _len(run: Run, given: Given) -> Value:
    items = access.items(run, given.get(0))
    return const(len(items)) if items else BOOLEAN


@models("builtins", "hasattr callable issubclass any all id print")
def _nothing_of_it(run: Run, given: Given) -> Value:
    return BOOLEAN


@models("builtins", "bool")
def _bool(run: Run, given: Given) -> Value:
    return operators.apply(run, "not", [operators.apply(run, "not", [given.get(0) or NONE])])


@models("builtins", "isinstance")
def _isinstance(run: Run, given: Given) -> Value:
    return operators.apply(run, "is instance", [given.get(0) or ANYTHING, given.get(1) or ANYTHING])


@models("builtins", "str repr format ascii bytes")
@models("django.utils.encoding", "force_str smart_str force_bytes")
@models("textwrap", "dedent")
def _str(run: Run, given: Given) -> Value:
    value = given.get(0, "object")
    result = operators.concatenate(run, [value or const("")], given.line)
    return join(result, ANYTHING) if OPAQUE in value else result


@models("builtins", "bytearray memoryview")
def _buffer(run: Run, given: Given) -> Value:
    return access.unordered(run, "list", data.made_from(run, given.positional[:1]))


@models("builtins", "int float round abs")
def _number(run: Run, given: Given) -> Value:
    known = only_const(given.get(0))
    digits = known and len(given.positional) == 1 and str(known.value).isascii() and str(known.value).isdecimal()
    return const(int(str(known.value))) if known and digits else data.made_from(run, given.all())


def _sequence(kind: str) -> Model:
    def convert(run: Run, given: Given) -> Value:
        source = given.get(0, "iterable")
        if source and all(type(atom) is Many for atom in source):
            return source
        result = access.sequence(run, kind, [])
        if source and (ref := only_ref(result)):
            expressions.extend(run, ref, source)
        return result

    return convert


models("builtins", "list iter aiter")(_sequence("list"))
models("collections", "deque")(_sequence("list"))
models("builtins", "tuple")(_sequence("tuple"))
models("builtins", "set frozenset")(_sequence("set"))
models("array", "array")(lambda run, given: _sequence("list")(run, given.dropping(1)))
models("queue", "Queue SimpleQueue")(lambda run, given: access.sequence(run, "list", []))
models("builtins", "super")(lambda run, given: classes.make_super(run))
models("asyncio", "gather")(lambda run, given: _with_rest(run, given))
models("builtins", "object")(lambda run, given: {run.new("foreign", {BASE: PLAIN}): ()})
models("typing", "NewType")(lambda run, given: {Alias(()): ()})
models("typing", "TypeVar")(lambda run, given: {Alias(classes.instances(run, given.named.get("bound", NOTHING))): ()})
models("functools", "wraps")(lambda run, given: {External("leakward.same"): ()})
models("os", "getenv environ.get")(lambda run, given: join(PLAIN, given.get(1, "default")))


def _with_rest(run: Run, given: Given) -> Value:
    if given.rest:
        return access.unordered(run, "list", join_all([*given.positional, given.rest]))
    return access.sequence(run, "list", given.positional)


@models("builtins", "sorted")
@models("itertools", "islice cycle batched")
@models("random", "sample")
@models("asyncio", "as_completed")
@models("concurrent.futures", "as_completed")
def _any_order(run: Run, given: Given) -> Value:
    item = access.each(run, given.get(0) or PLAIN, given.line)
    if key := calls.callables(run, given.named.get("key", NOTHING)):
        calls.call_value(run, key, Given([item], {}, given.line))
    return access.unordered(run, "list", item)


@models("builtins", "reversed")
def _reversed(run: Run, given: Given) -> Value:
    items = access.items(run, given.get(0))
    return _any_order(run, given) if items is None else access.sequence(run, "list", items[::-1])


@models("builtins", "min max")
@models("random", "choice")
def _one_of(run: Run, given: Given) -> Value:
    if len(given.positional) == 1:
        return join(access.each(run, _any_order(run, given)), given.named.get("default", NOTHING))
    return join(join_all(given.positional), PLAIN)


@models("itertools", "chain")
def _chain(run: Run, given: Given) -> Value:
    return access.unordered(run, "list", join_all([access.each(run, value) for value in given.all()]))


@models("builtins", "next anext")
def _next(run: Run, given: Given) -> Value:
    return join(containers.advance(run, given.get(0) or PLAIN), given.get(1))


@models("builtins", "range")
def _range(run: Run, given: Given) -> Value:
    numbers = [known.value for known in map(only_const, given.positional) if known and isinstance(known.value, int)]
    if not 0 < len(numbers) == len(given.positional) <= 3 or numbers[2:] == [0]:
        return access.unordered(run, "list", PLAIN)
    return access.sequence(run, "tuple", [const(number) for number in range(*numbers)[: access.MOST_ITEMS + 1]])


def _rows(run: Run, columns: list[Value]) -> tuple[list[list[Value]], bool]:
    """Items side by side, and whether these are exactly all of them."""
    known = [items for column in columns if (items := access.items(run, column)) is not None]
    if len(known) == len(columns):
        return [list(row) for row in zip(*known, strict=False)], True
    return [[access.each(run, column, run.line) for column in columns]], False


def _listed(run: Run, items: list[Value], exact: bool) -> Value:
    return access.sequence(run, "list", items) if exact else access.unordered(run, "list", join_all(items))


@models("builtins", "zip")
@models("itertools", "zip_longest")
def _zip(run: Run, given: Given) -> Value:
    if given.rest:
        return access.unordered(run, "list", access.unordered(run, "tuple", access.each(run, given.rest)))
    rows, exact = _rows(run, given.positional)
    return _listed(run, [access.sequence(run, "tuple", row) for row in rows], exact)


@models("builtins", "enumerate")
def _enumerate(run: Run, given: Given) -> Value:
    rows, exact = _rows(run, [given.get(0, "iterable") or PLAIN])
    counted = exact and len(given.all()) == 1
    pairs = [access.sequence(run, "tuple", [const(n) if counted else PLAIN, *row]) for n, row in enumerate(rows)]
    return _listed(run, pairs, exact)


@models("builtins", "map")
def _map(run: Run, given: Given) -> Value:
    rows, exact = _rows(run, given.positional[1:])
    return _listed(run, [calls.call_value(run, given.get(0), Given(row, {}, given.line)) for row in rows], exact)


@models("builtins", "filter")
def _filter(run: Run, given: Given) -> Value:
    kept, test = [], calls.callables(run, given.get(0))
    for row in _rows(run, [given.get(1) or PLAIN])[0]:
        if not test or operators.truth(run, calls.call_value(run, test, Given(row, {}, given.line))) is not False:
            kept += row
    return access.unordered(run, "list", join_all(kept) or PLAIN)


@models("functools", "reduce")
def _reduce(run: Run, given: Given) -> Value:
    item = access.each(run, given.get(1) or PLAIN, given.line)
    result = join(given.get(2) or item, PLAIN)
    for _ in range(2):
        result = join(result, calls.call_value(run, given.get(0), Given([result, item], {}, given.line)))
    return result


@models("builtins", "dict")
@models("collections", "OrderedDict ChainMap")
@models("types", "MappingProxyType")
def _dict(run: Run, given: Given) -> Value:
    result: Value = {run.new("dict", {}): ()}
    containers.update(run, result, given)
    return result


@models("collections", "defaultdict")
def _defaultdict(run: Run, given: Given) -> Value:
    made = calls.call_value(run, given.get(0), Given([], {}, given.line))
    return {run.new("dict", {ANY: made}): ()}


@models("builtins", "dict.fromkeys")
def _fromkeys(run: Run, given: Given) -> Value:
    return {run.new("dict", {KEYS: access.each(run, given.get(0) or PLAIN), ANY: given.get(1) or NONE}): ()}


@models("builtins", "vars")
@models("dataclasses", "asdict astuple")
@models("attr", "asdict")
@models("attrs", "asdict")
@models("fastapi.encoders", "jsonable_encoder")
@models("django.forms", "model_to_dict models.model_to_dict")
def _fields_of(run: Run, given: Given) -> Value:
    chosen = {"include" if name == "fields" else name: value for name, value in given.named.items()}
    return unknowns.call_unknown(run, given.get(0) or PLAIN, "dict", Given([], chosen, given.line))


@models("copy", "copy")
def _copy(run: Run, given: Given) -> Value:
    return access.copy(run, given.get(0), "foreign")


@models("copy", "deepcopy")
def _deepcopy(run: Run, given: Given) -> Value:
    return _copy_within(run, given.get(0), 4)


def _copy_within(run: Run, value: Value, depth: int) -> Value:
    result = access.copy(run, value, "foreign")
    for ref in [atom for atom in result if type(atom) is Ref] if depth else ():
        for key, field in run.fields(ref.id).items():
            if key not in HIDDEN and any(type(atom) is Ref for atom in field):
                run.put(ref.id, key, _copy_within(run, field, depth - 1))
    return result


@models("dataclasses", "replace")
@models("attrs", "evolve")
def _replace(run: Run, given: Given) -> Value:
    result = _copy(run, given)
    containers.update(run, result, given.dropping(1))
    return result


def _with_role(role: str) -> Model:
    return lambda run, given: expressions.decorate(run, ir.Name(role, given.line), given.get(0, "fget"))


for _role in ("staticmethod", "classmethod", "property"):
    models("builtins", _role)(_with_role(_role))


@models("leakward", "same")
@models("asyncio", "run create_task ensure_future wait_for shield run_coroutine_threadsafe")
@models("asyncio", "get_event_loop().run_until_complete new_event_loop().run_until_complete")
@models("asgiref.sync", "sync_to_async async_to_sync")
@models("contextlib", "closing aclosing nullcontext contextmanager asynccontextmanager")
@models("functools", "cache update_wrapper")
@models("weakref", "proxy")
@models("tqdm", "tqdm auto.tqdm")
@models("django.utils.translation", "gettext gettext_lazy")
def _same(run: Run, given: Given) -> Value:
    return given.get(0)


@models("weakref", "ref")
def _weak(run: Run, given: Given) -> Value:
    return calls.partial(run, {External("leakward.same"): ()}, given)


@models("typing", "cast")
def _cast(run: Run, given: Given) -> Value:
    return data.typed(given.get(1) or ANYTHING, dict.fromkeys(classes.instances(run, given.get(0)), ()))


@models("asyncio", "to_thread")
@models("starlette.concurrency", "run_in_threadpool")
@models("fastapi.concurrency", "run_in_threadpool")
def _call(run: Run, given: Given) -> Value:
    return calls.call_value(run, given.get(0), given.dropping(1))


@models("django.utils.functional", "SimpleLazyObject")
def _lazy(run: Run, given: Given) -> Value:
    return _call(run, given)


@models("functools", "partial")
@models("types", "MethodType")
def _partial(run: Run, given: Given) -> Value:
    run.unused.update({atom: None for atom in given.get(0) if type(atom) is Closure and atom.scope})
    return calls.partial(run, given.get(0) or ANYTHING, given.dropping(1))


@models("operator", "itemgetter attrgetter")
def _getter(run: Run, given: Given) -> Value:
    keys = access.sequence(run, "tuple", given.positional)
    return calls.partial(run, {External("leakward.get"): ()}, Given([keys], {}, given.line))


@models("leakward", "get")
def _get(run: Run, given: Given) -> Value:
    parts = []
    for key in access.items(run, given.get(0)) or [PLAIN]:
        syntax = ir.Index(ir.Fixed(), only_const(key) or ir.Fixed(), given.line)
        parts.append(access.get(run, given.get(1) or PLAIN, key, given.line, syntax))
    return parts[0] if len(parts) == 1 else access.sequence(run, "tuple", parts)


@models("collections", "namedtuple")
def _namedtuple(run: Run, given: Given) -> Value:
    spelled = only_const(given.get(1))
    names = [const(name) for name in str(spelled.value).replace(",", " ").split()] if spelled else None
    fields = access.sequence(run, "tuple", names) if names else given.get(1)
    return calls.partial(run, {External("leakward.named"): ()}, Given([fields], {}, given.line))


@models("leakward", "named")
def _named(run: Run, given: Given) -> Value:
    names = [str(name.value) for name in map(only_const, access.items(run, given.get(0)) or ()) if name]
    fields = {**dict(zip(names, given.positional[1:], strict=False)), **given.named}
    result = access.sequence(run, "tuple", [fields.get(name, ANYTHING) for name in names] or given.positional[1:])
    for name, value in fields.items() if (ref := only_ref(result)) else ():
        run.put(ref.id if ref else 0, name, value)
    return result


@models("dataclasses", "field")
@models("pydantic", "Field")
def _field(run: Run, given: Given) -> Value:
    factory = given.named.get("default_factory")
    made = calls.call_value(run, factory, Given([], {}, given.line)) if factory else given.get(0, "default")
    return join(ANYTHING, made)


@models("urllib.parse", "urljoin")
def _urljoin(run: Run, given: Given) -> Value:
    return operators.concatenate(run, [given.get(0, "base") or PLAIN, const("/"), given.get(1, "url") or PLAIN])


@models("urllib.parse", "urlencode")
@models("pickle", "dumps")
def _encoded(run: Run, given: Given) -> Value:
    return data.made_from(run, given.all(), DUMP)


@models("re", "search compile().search")
def _search(run: Run, given: Given) -> Value:
    return join(ANYTHING, data.derive_all(run, given.all()))


@models("builtins", "open")
@models("io", "open")
def _open(run: Run, given: Given) -> Value:
    """A file that one run opens twice under a constant name is one object."""
    name, mode = only_const(given.get(0, "file")), only_const(given.get(1, "mode"))
    made: Value = {run.new("foreign", {BASE: ANYTHING}): ()}
    if name is None:
        return made
    if name.value not in run.fields(_FILES) or (mode and "w" in str(mode.value)):
        run.put(_FILES, name.value, made)
    return without(run.fields(_FILES)[name.value], UNSET)
