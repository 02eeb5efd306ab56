"""Finds the personal data in one request. Raw values end here: what comes out is masked."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from leakward.catalog.hosts import HostPattern, split_host
from leakward.catalog.vendors import Vendor
from leakward.detection import Detector, mask
from leakward.detection.detector import Model
from leakward.inspection.credentials import is_own_header, issued_in, not_own
from leakward.inspection.names import HIDDEN, Names, telling_values, words_of
from leakward.model.detection import Detection
from leakward.model.flow import Location
from leakward.model.request import Request
from leakward.model.run import Gap, Sighting
from leakward.model.terms import Confidence
from leakward.payloads import Leaf, Reading, Unread, read_body, read_header, read_target
from leakward.policy.settings import Policy

_LONGEST_CACHED = 512


class _Hit(NamedTuple):
    path: tuple[str, ...]
    detection: Detection
    value: str


class _Part(NamedTuple):
    hits: tuple[_Hit, ...] = ()
    unread: tuple[Unread, ...] = ()
    guessed: frozenset[str] = frozenset()
    """With a model, the words of the names in free text."""


@dataclass(frozen=True, slots=True)
class Inspection:
    host: str
    sightings: tuple[Sighting, ...]
    gaps: tuple[Gap, ...]
    caller: Location | None = None
    mocked: bool = False


class Inspector:
    """A model, if there is one, reads the URL and the body. Headers are left to the rules."""

    def __init__(self, policy: Policy, ner: Model | None = None) -> None:
        self._policy = policy
        self._detector = Detector(policy.detection, ner)
        self._names = Names(self._detector, policy.detection)
        self._search_text = self._search if ner is None else self._search_with_model
        # A client sends the same host, path and headers again and again.
        self._cached_host = lru_cache(maxsize=1024)(self._host)
        self._cached_target = lru_cache(maxsize=1024)(self._target)
        self._cached_header = lru_cache(maxsize=2048)(self._header)

    def safe_host(self, host: str) -> str:
        return self._cached_host(host)[0]

    def inspect(self, request: Request) -> Inspection:
        host, in_host = self._cached_host(request.host)
        target = self._cached_target if len(request.target) <= _LONGEST_CACHED else self._target
        parts = [in_host, target(request.host, request.target)]
        for name, value in request.headers:
            header = self._cached_header if len(name) + len(value) <= _LONGEST_CACHED else self._header
            parts.append(header(request.host, name, value))
        if request.body:
            encodings = ", ".join(value for name, value in request.headers if name == "content-encoding")
            body = read_body(request.body, request.header("content-type"), encodings)
            parts.append(self._search_text(request.host, body))

        hits = [hit for part in parts for hit in part.hits]
        if any(hit.value.isalnum() for hit in hits):
            issued = issued_in(request, self._policy.directory.recipient(request.host).vendor)
            hits = [hit for hit in hits if hit.value not in issued]
        values = telling_values((hit.value, hit.path) for hit in hits)
        unread = [item for part in parts for item in part.unread]
        paths = {hit.path for hit in hits} | {item.path for item in unread}
        guessed = {word for part in parts for word in part.guessed}
        fields = {path: self._names.field(path, values, guessed) for path in paths}
        gaps = {Gap(host, item.kind, item.detail, fields[item.path]) for item in unread}
        caller = self._names.caller(request.caller) if request.caller and hits else None
        return Inspection(host, _sightings(host, hits, fields), tuple(gaps), caller, request.mocked)

    def _search(self, host: str, reading: Reading) -> _Part:
        vendor = self._policy.directory.recipient(host).vendor
        find = self._detector.find
        hits: list[_Hit] = []
        for leaf in reading.leaves:
            if detections := find(leaf.text, leaf.keys):
                hits += self._hits(leaf, detections, vendor)
        return _Part(tuple(hits), tuple(reading.unread))

    def _search_with_model(self, host: str, reading: Reading) -> _Part:
        vendor = self._policy.directory.recipient(host).vendor
        found = self._detector.find_all([(leaf.text, leaf.keys) for leaf in reading.leaves])
        hits: list[_Hit] = []
        guessed: set[str] = set()
        for leaf, detections in zip(reading.leaves, found, strict=True):
            if detections:
                hits += self._hits(leaf, detections, vendor)
                guessed.update(word for name in self._free_names(leaf, detections) for word in words_of(name))
        return _Part(tuple(hits), tuple(reading.unread), frozenset(guessed))

    def _free_names(self, leaf: Leaf, detections: list[Detection]) -> Iterable[str]:
        """Not one that the rules found as a whole field: "Test User" would hide the key ``user`` only with a model."""
        for found in detections:
            name = leaf.text[found.start : found.end]
            if found.category == "person_name" and not (name == leaf.text and self._detector.find(name, leaf.keys)):
                yield name

    def _hits(self, leaf: Leaf, detections: list[Detection], vendor: Vendor) -> list[_Hit]:
        path = leaf.path
        # The header may be a first row of data.
        if leaf.encodings[-1:] == ("csv",) and path and not self._names.is_label(path[-1]):
            path = (*path[:-1], HIDDEN)
        return [_Hit(path, found, leaf.text[found.start : found.end]) for found in not_own(leaf, detections, vendor)]

    def _target(self, host: str, target: str) -> _Part:
        return self._search_text(host, read_target(target))

    def _header(self, host: str, name: str, value: str) -> _Part:
        if name == "host" and split_host(value.lower())[0].rstrip(".") == split_host(host)[0]:
            return _Part()
        reading, directory = read_header(name, value), self._policy.directory
        if is_own_header(name, value, reading.leaves, directory.recipient(host), directory):
            return _Part()
        return self._search(host, reading)

    def _host(self, host: str) -> tuple[str, _Part]:
        safe, detections = self._names.host(host)
        if safe != host and any(pattern.match(host) and not pattern.match(safe) for pattern in self._patterns()):
            return host, _Part()  # the config spells it out, and must still recognise it in a saved run
        recipient = self._policy.directory.recipient(host)
        # A vendor's buckets and tenants are named after account numbers, one in ten of which passes a checksum.
        sure = [found for found in detections if found.confidence is Confidence.HIGH or not recipient.known]
        return safe, _Part(tuple(self._hits(Leaf(("url", "host"), host, (), ()), sure, recipient.vendor)))

    def _patterns(self) -> Iterable[HostPattern]:
        yield from (*self._policy.ignore_hosts, *self._policy.pass_through)
        yield from (pattern for rule in self._policy.rules if rule.to for pattern in rule.to.hosts)
        for vendor in self._policy.directory.vendors.values():
            yield from (HostPattern(host, vendor.regions) for host in vendor.hosts)


def _sightings(host: str, hits: Iterable[_Hit], fields: dict[tuple[str, ...], str]) -> tuple[Sighting, ...]:
    surest: dict[tuple[str, str | None, str], _Hit] = {}
    for hit in hits:
        key = (hit.detection.category, hit.detection.variant, fields[hit.path])
        if key not in surest or hit.detection.confidence.rank > surest[key].detection.confidence.rank:
            surest[key] = hit
    return tuple(
        Sighting(
            host=host,
            data=data,
            variant=variant,
            field=field,
            confidence=hit.detection.confidence,
            sample=mask(hit.value, data),
        )
        for (data, variant, field), hit in surest.items()
    )
