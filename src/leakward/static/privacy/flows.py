"""From the engine's hits to what a scan saves: each flow with its trace, and no judgement yet."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from leakward.catalog.hosts import is_loopback, is_pattern, join_host
from leakward.catalog.sinks import load_sinks
from leakward.model.flow import LOGS, Step, Waiver
from leakward.model.scan import Passage
from leakward.policy.rules import GENERIC, LOCAL, unresolved_recipient
from leakward.policy.settings import Policy
from leakward.static import ir
from leakward.static.engine import values
from leakward.static.engine.entries import FileResults
from leakward.static.engine.state import Hit
from leakward.static.engine.values import ANY, EACH, Mark, Path, Trace
from leakward.static.places import Places
from leakward.static.privacy.family import MODEL, Site
from leakward.static.privacy.names import CREDENTIAL, Names

_HOST = re.compile(r"(?:[\w+*]+://(?:[^/@?#]*@)?)?(\[[0-9a-fA-F:.]+\]|[^/:?#\s]*)(?::(\d{1,5})\b)?")


class _Way(NamedTuple):
    site: Site
    vendor: str
    host: str
    data: str
    field: str
    sanitizers: tuple[str, ...]
    source_file: str
    waivers: tuple[Waiver, ...]


def passages(
    results: Mapping[str, FileResults], places: Places, policy: Policy, names: Names, module_name: Callable[[str], str]
) -> list[Passage]:
    """Of the ways from one file to one call, the shortest stands for all that are alike."""
    shortest: dict[_Way, tuple[str, Trace]] = {}
    for file, hit, trace in _hits(results):
        site, mark = hit.event, hit.data
        if not isinstance(site, Site) or not isinstance(mark, Mark) or mark.label is None:
            continue
        category = mark.label.name.removesuffix(CREDENTIAL)
        if not mark.label.firm and not _counts(mark.label.name, site, hit.field, policy, names):
            continue
        recipient = _recipient(site, str(hit.address.start) if hit.address else None, policy)
        waivers = places.waivers(trace[0], trace[-1])
        key = _Way(site, *recipient, category, _field(hit.field), mark.via, ir.file_of(trace[0].unit), waivers)
        if key not in shortest or len(trace) < len(shortest[key][1]):
            shortest[key] = file, trace
    ways = [way for way in shortest if not any(way._replace(field=outer) in shortest for outer in _around(way.field))]
    found = [_passage(way, *shortest[way], places, module_name) for way in ways]
    return sorted(dict.fromkeys(found), key=lambda p: (p.trace[-1].file, p.trace[-1].line, p.data, p.field, repr(p)))


def _around(field: str) -> list[str]:
    """The fields that hold this one. If the data is in one of those, it is not listed for each part too."""
    return [field[:end] for end, sign in enumerate(field) if end and sign in ".["]


def _hits(results: Mapping[str, FileResults]) -> Iterator[tuple[str, Hit, Trace]]:
    called = {key for found in results.values() for key in found.called}
    for file, found in results.items():
        uncalled = [pair for key, pairs in found.assumed.items() if key not in called for pair in pairs]
        for hit, trace in (*found.certain, *uncalled):
            yield file, hit, trace


def _counts(label: str, site: Site, field: Path, policy: Policy, names: Names) -> bool:
    """A credential that goes where it is meant to is no leak."""
    if label.removesuffix(CREDENTIAL) not in ("secret", "username"):
        return True
    vendor = policy.directory.vendors.get(site.vendor)
    service = site.service or (vendor.service if vendor else None)
    if field[:1] and field[0] in names.lists["credential_arguments"] and service != LOGS:
        return False
    return not label.endswith(CREDENTIAL) or service in names.lists["credential_services"]


def _recipient(site: Site, address: str | None, policy: Policy) -> tuple[str, str]:
    """A vendor, or else a host."""
    if address is None or (site.by_shape and "://" not in address):
        return site.vendor, ""
    if address.startswith(MODEL):
        return address.removeprefix(MODEL), ""
    host = _host(address)
    if (
        host
        and not policy.directory.recipient(host).known
        and (host in _local_models() or (site.vendor == LOCAL and is_loopback(host)))
    ):
        return LOCAL, ""
    if host and ("*" not in host or policy.directory.recipient(host).known):
        return "", host
    # Many services speak a model vendor's protocol. Any other SDK still talks to its own vendor.
    vendor = policy.directory.vendors.get(site.vendor)
    return (site.vendor if vendor and site.vendor not in ("openai", "anthropic") else GENERIC), ""


def _local_models() -> Iterable[str]:
    return [f"{name}:{port}" for port in load_sinks().local_models for name in ("localhost", "127.0.0.1", "0.0.0.0")]


def _host(address: str) -> str | None:
    match = _HOST.match(address)
    name = (match[1] if match else "").lower().rstrip("*")  # what follows a host is mostly a path
    if "@" in address and "." not in name and name != "localhost":  # a password with a slash in it
        return _host("https://" + address.rpartition("@")[2])
    if not match or not is_pattern(name) or not ("." in name or name == "localhost" or "://" in address):
        return None
    return join_host(name.strip("[]"), int(match[2]) if match[2] else None)


def _field(path: Path) -> str:
    if all(key in (EACH, ANY) for key in path):
        return ""
    return "".join("[]" if key == EACH else ".*" if key == ANY else f".{key}" for key in path).removeprefix(".")


def _passage(way: _Way, file: str, trace: Trace, places: Places, module_name: Callable[[str], str]) -> Passage:
    site = way.site
    function = ir.name_of(site.unit) or "<module>"
    is_unknown = way.vendor == GENERIC
    return Passage(
        vendor=unresolved_recipient(module_name(ir.file_of(site.unit)), function) if is_unknown else way.vendor,
        host=way.host,
        zone=site.zone,
        service=site.service,
        data=way.data,
        field=way.field,
        sanitizers=way.sanitizers,
        function=function,
        found_in=file,
        trace=_steps(trace, places),
        waivers=way.waivers,
    )


def _steps(trace: tuple[values.Step, ...], places: Places) -> tuple[Step, ...]:
    hops = [step for step in trace[1:] if not (step.names and step.text.startswith("parameter "))]
    steps = [places.step(step) for step in (trace[0], *hops)]
    return tuple(step for step, before in zip(steps, [None, *steps], strict=False) if step != before)
