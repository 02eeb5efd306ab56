"""Tells the engine which names are personal data, which calls send, and which calls sanitize."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from leakward.catalog.sinks import Sdk, Shape
from leakward.model.flow import LOGS
from leakward.policy.rules import GENERIC
from leakward.policy.settings import Policy
from leakward.static import ir
from leakward.static.engine import access, calls, classes, data, expressions
from leakward.static.engine.interfaces import Callee
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import (
    ANYTHING,
    NOTHING,
    REPLY,
    Closure,
    External,
    Input,
    Mark,
    Path,
    Ref,
    Text,
    Value,
    join,
    only_const,
)
from leakward.static.ir import Const
from leakward.static.privacy import sanitizers
from leakward.static.privacy.names import Names
from leakward.static.privacy.sinks import Catalogue, Patterns
from leakward.static.privacy.tracing import Tracer, tracer

MODEL = "model:"
"""Before a vendor's id, as the address of a client that was given the name of that vendor's model."""
_POSTS = ("post", "put", "patch")
"""With a URL, these send whatever the client is."""
_NEVER_SENT = frozenset("api_key auth deps timeout exc_info stack_info verify cert".split())


class Site(NamedTuple):
    """A call that sends."""

    vendor: str
    unit: str
    line: int
    service: str | None = None
    zone: str | None = None
    http: bool = False
    by_shape: bool = False


class Privacy:
    def __init__(self, policy: Policy) -> None:
        self.names = Names(policy)
        self.label, self.survives = self.names.label, self.names.survives
        self.is_configuration, self.is_impersonal = self.names.is_configuration, self.names.is_impersonal
        self.telling: Mapping[str, bool] = self.names.telling
        self.variables: Container[str] = self.names.declared
        self._catalogue = Catalogue()
        self._settings = policy.scan
        self._sinks = Patterns([sink.call for sink in policy.scan.sinks])
        self._sanitizers = Patterns(policy.scan.sanitizers)
        self._configured = bool(policy.scan.sinks or policy.scan.sanitizers)

    def hides(self, external: External) -> bool:
        return external.path.removesuffix("()").rpartition(".")[2] in self.names.lists["wrappers"]

    def knows(self, path: str) -> bool:
        return self._catalogue.match(path).sdk is not None if "." in path else self._catalogue.has_package(path)

    def configure(self, external: External, attribute: str, value: Value) -> External:
        if attribute in self._catalogue.sinks.address_arguments and self.knows(external.path):
            return external._replace(address=next(iter(data.addresses(value)), None))
        return external

    def call(self, run: Run, callee: Callee, given: Given) -> Value | None:
        if callee.closure and callee.closure.wrappers:
            return self._call_wrapped(run, callee, callee.closure, given)
        if self._configured and (result := self._call_configured(run, callee, given)):
            return result
        if callee.key:
            return None
        if callee.external:
            if self.hides(callee.external):
                return {External(f"{callee.external.path}()"): ()}
            sdk, sends = self._catalogue.match(callee.external.path)
            if sdk and sends:
                return self._call_sdk(run, sdk, callee.external, callee.receiver, given)
            if sdk:
                return self._build_client(run, sdk, callee.external, callee.receiver, given)
        if shapes := self._catalogue.shapes(callee.name):
            return self._call_by_shape(run, shapes, callee, given)
        if callee.name in _POSTS and (urls := [at for at in data.addresses(given.get(0, "url")) if _is_url(at)]):
            site = Site(GENERIC, run.frame.unit, given.line, http=True)
            _send(run, site, _arguments(run, given, None), urls, _shown(callee, given))
            return ANYTHING
        return None

    def _call_configured(self, run: Run, callee: Callee, given: Given) -> Value | None:
        if self._sinks.may_match(callee.name) and (found := self._sinks.matching(_names(callee, given))):
            sink = self._settings.sinks[found[0][0]]
            site = Site(sink.vendor, run.frame.unit, given.line, zone=sink.zone and sink.zone.value)
            _send(run, site, _arguments(run, given, sink.arguments), [], _shown(callee, given))
            return {REPLY: ()}
        via = self._sanitizer(_names(callee, given)) if self._sanitizers.may_match(callee.name) else ()
        if (
            not via
            and run.frame.function.nested
            and _may_be_its_work(run, callee, given)
            and not self._may_send(callee)
        ):
            # The wrapper of a sanitizer that is a decorator. It cleans what it passes through its own calls.
            via = self._sanitizer([_dotted(run.frame.unit)])
        is_decorating = callee.key and all(calls.callables(run, value) for value in given.positional)
        return (
            sanitizers.call(run, callee, given, via)
            if via and not (is_decorating and not _has_data(run, given))
            else None
        )

    def _may_send(self, callee: Callee) -> bool:
        is_sdk = callee.external and self._catalogue.match(callee.external.path).sends
        return bool(is_sdk or (not callee.key and self._catalogue.shapes(callee.name)))

    def _sanitizer(self, names: list[str]) -> tuple[str, ...]:
        patterns = self._settings.sanitizers
        return tuple(name if "*" in patterns[at] else patterns[at] for at, name in self._sanitizers.matching(names))

    def _call_sdk(self, run: Run, sdk: Sdk, external: External, receiver: Value, given: Given) -> Value:
        arguments = _arguments(run, given, None)
        if sdk.receiver:
            arguments.append(
                ((), {atom: trace for atom, trace in receiver.items() if isinstance(atom, Ref | Input | Mark)})
            )
        pointed = self._addresses(run, sdk, given) or [*filter(None, [external.address])]
        if sdk.http:
            pointed = _url(run, external, given)
        elif sdk.wraps and (clients := self._clients(run, given)):
            sdk, pointed = self._catalogue.match(clients[0].path).sdk or sdk, [*filter(None, [clients[0].address])]
        site = Site(sdk.vendor, run.frame.unit, given.line, sdk.service, http=sdk.http)
        _send(run, site, arguments, pointed, _shown(Callee(external.path, NOTHING), given))
        if sdk.chains:
            return {
                External(
                    f"{external.path}()" if external.path.count("(") < 2 else _client(external), external.address
                ): ()
            }
        return ANYTHING if sdk.http else {REPLY: ()}

    def _addresses(self, run: Run, sdk: Sdk, given: Given) -> list[Text]:
        for name in self._catalogue.sinks.address_arguments:
            value = given.named.get(name, NOTHING)
            if value and (found := data.addresses(value)):
                return found
        model = given.named.get("model") or given.named.get("model_name") or given.get(0) if sdk.wraps else NOTHING
        names = [str(atom.value) for atom in model if type(atom) is Const]
        return [Text(MODEL + vendor) for vendor in map(self._catalogue.vendor_of_model, names) if vendor]

    def _clients(self, run: Run, given: Given) -> list[External]:
        """The clients of other libraries among the arguments."""
        found = [external for value in given.all() for external in access.externals(run, value)]
        sdks = [self._catalogue.match(external.path).sdk for external in found]
        return [
            external
            for external, sdk in zip(found, sdks, strict=True)
            if sdk and external.path.endswith(")") and (sdk.vendor != GENERIC or (external.address and not sdk.http))
        ]

    def _build_client(self, run: Run, sdk: Sdk, external: External, receiver: Value, given: Given) -> Value | None:
        """A call that sends nothing, but may say where later ones go."""
        if sdk.wraps and (clients := self._clients(run, given)):
            if not sdk.calls:
                return dict.fromkeys(clients, ())
            vendor = (self._catalogue.match(clients[0].path).sdk or sdk).vendor
            pointed = [clients[0].address or Text(MODEL + vendor)]
        elif sdk.host_first and given.positional and external.path.rpartition(".")[2][:1].isupper():
            pointed = data.addresses(given.positional[0])
        else:
            pointed = self._addresses(run, sdk, given)
        result = NOTHING
        for address in pointed:
            result = join(result, run.language.call_external(run, external._replace(address=address), receiver, given))
        return result or None

    def _call_by_shape(self, run: Run, shapes: Sequence[Shape], callee: Callee, given: Given) -> Value | None:
        spellings = _names(callee, given)
        for shape in shapes:
            unnamed = (given.extra or not given.named) and not shape.named_only
            named = unnamed or not shape.needs or not given.named.keys().isdisjoint(shape.needs)
            fits = any(
                f".{name}".lower().replace("._", ".").endswith(f".{end}") for name in spellings for end in shape.ends
            )
            others = {word for name in spellings for word in name.lower().split(".")[:-1]}
            if named and fits and others.isdisjoint(shape.not_on):
                # A caller may know which client it is. If one does, the call is run again for it.
                open_clients = [
                    Text(Input(a.root, a.path)) for a in callee.receiver if type(a) is Input and not a.reach
                ]
                site = Site(shape.vendor, run.frame.unit, given.line, shape.service, by_shape=True)
                _send(run, site, _arguments(run, given, None), open_clients[:1], _shown(callee, given))
                return {REPLY: ()}
        return None

    def decorate(self, run: Run, decorator: ir.Expr, value: Value) -> Value | None:
        written = decorator.callee if type(decorator) is ir.Call else decorator
        maker = expressions.evaluate(run, written)
        if any(not isinstance(atom, External) and atom not in ANYTHING for atom in maker) and calls.callables(
            run, maker
        ):
            return None
        externals = access.externals(run, maker)
        names = [ir.describe(written, 8), *(external.path.replace("()", "") for external in externals)]
        wrappers: list[str | Tracer] = [*self._sanitizer(names)]
        for external in externals:
            sdk = self._catalogue.match(external.path).sdk
            if sdk and external.path.rpartition(".")[2] in sdk.decorators:
                wrappers.append(tracer(sdk, names[0], decorator, self._sanitizer))
        if not wrappers:
            return None
        wrapped: Value = {a._replace(wrappers=(*a.wrappers, *wrappers)) if type(a) is Closure else a: () for a in value}
        run.unused.update({atom: None for atom in wrapped if type(atom) is Closure and atom.scope})
        return wrapped

    def _call_wrapped(self, run: Run, callee: Callee, closure: Closure, given: Given) -> Value:
        wrapper, inner = closure.wrappers[-1], closure._replace(wrappers=closure.wrappers[:-1])
        function, first = run.program.function(closure.key), [callee.receiver] if callee.receiver else []
        if function is None:
            return ANYTHING
        if not isinstance(wrapper, Tracer):
            via = (str(wrapper),)
            clean = [sanitizers.sanitized(run, [value], via, given.line) for value in given.all()]
            named = dict(zip(given.named, clean[len(given.positional) :], strict=False))
            rest, extra = (
                value and sanitizers.sanitized(run, [value], via, given.line) for value in (given.rest, given.extra)
            )
            cleaned = Given([*first, *clean[: len(given.positional)]], named, given.line, rest, extra)
            return sanitizers.sanitized(
                run, [calls.call_function(run, inner, cleaned, bound=bool(first))], via, given.line
            )
        result = calls.call_function(run, inner, given.after(*first), bound=bool(first))
        parameters = [p.name for p in function.parameters[len(first) :] if p.kind == ir.PLAIN]
        named = {**dict(zip(parameters, given.positional, strict=False)), **given.named}
        named = {key: value for key, value in named.items() if key not in ("self", "cls")}
        passed = Given(given.positional[len(parameters) :], named, given.line, given.rest, given.extra)
        traced = _arguments(run, passed, wrapper.inputs)
        sent = [(("input", *path), value, wrapper.input_sanitizers) for path, value in traced]
        sent += [(("output",), result, wrapper.output_sanitizers)] * wrapper.output
        fields = [(path, sanitizers.sanitized(run, [v], via, given.line) if via else v) for path, v, via in sent]
        _send(run, Site(wrapper.vendor, function.unit, function.line), fields, [], f"@{wrapper.name}")
        return result


def _is_url(text: Text) -> bool:
    return isinstance(text.start, str) and text.start.startswith(("http://", "https://"))


def _client(external: External) -> str:
    return external.path[: external.path.rindex(")") + 1]


def _dotted(key: str) -> str:
    module = ir.file_of(key).removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    return f"{module}.{ir.name_of(key)}"


def _names(callee: Callee, given: Given) -> list[str]:
    """What a call goes by: how it is written, and where it comes from."""
    written = [ir.describe(given.syntax.callee, 8).replace("(...)", "").replace("()", "")] if given.syntax else []
    origins = (
        [callee.external.path.replace("()", "")] if callee.external else [_dotted(callee.key)] if callee.key else []
    )
    inputs = [".".join([a.root, *map(str, a.path), callee.name]) for a in callee.receiver if type(a) is Input]
    return [callee.name, *(name for name in written if name.rpartition(".")[2] == callee.name), *origins, *inputs]


def _shown(callee: Callee, given: Given) -> str:
    return ir.describe(given.syntax.callee, 6) if given.syntax else callee.name


def _has_data(run: Run, given: Given) -> bool:
    return bool(data.derive_all(run, [value for value in given.all() if not calls.callables(run, value)]))


def _may_be_its_work(run: Run, callee: Callee, given: Given) -> bool:
    """As opposed to the call of the decorated function, or taking arguments apart and putting them together."""
    written = given.syntax.callee if given.syntax else None
    if type(written) is ir.Name:
        return run.program.variable(run.frame.file, written.id) is not None
    return written is not None and callee.name not in ("items", "values", "keys", "get", "pop", "append", "copy")


def _arguments(run: Run, given: Given, wanted: tuple[int | str, ...] | None) -> list[tuple[Path, Value]]:
    """Each with the start of its field."""
    found: list[tuple[Path, Value]] = [
        ((), value) for position, value in enumerate(given.positional) if wanted is None or position in wanted
    ]
    for name, value in given.named.items():
        if name not in _NEVER_SENT if wanted is None else name in wanted:
            found.append(((name,), expressions.named(run, value, name, "", given.line)))
    if given.rest and (wanted is None or any(type(key) is int and key >= len(given.positional) for key in wanted)):
        found.append(((), given.rest))
    if given.extra and wanted is None:
        found.append(((), given.extra))
    elif given.extra:
        found += [((key,), access.read(run, given.extra, key)) for key in wanted or () if type(key) is str]
    return found


def _url(run: Run, external: External, given: Given) -> list[Text]:
    """An absolute URL wins over the client's own address."""
    takes_method = external.path.endswith(("request", "stream", "urlopen")) and len(given.positional) > 1
    method = only_const(given.get(0))
    url = given.named.get("url") or given.get(1 if takes_method and (not method or "/" not in str(method.value)) else 0)
    prepared = [found.address for found in access.externals(run, url) if found.address]
    pointed = prepared or (data.addresses(url) if url else [])
    absolute = [text for text in pointed if isinstance(text.start, str) and "://" in text.start]
    return absolute or [*filter(None, [external.address])] or pointed or [Text("*")]


def _send(run: Run, site: Site, arguments: list[tuple[Path, Value]], addresses: list[Text], name: str) -> None:
    step = (run.step(site.line, f"{name}(...)" if name[0] != "@" else name)._replace(unit=site.unit),)
    for field, value in arguments:
        if LOGS in (site.service, site.vendor):
            value = classes.printed(run, value, site.line)
        else:
            value = classes.as_message(run, value)
        for address in addresses or (None,):
            data.hit(run, site, field, value, address, step)
