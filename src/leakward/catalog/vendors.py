"""Vendors, and which of them a host belongs to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

from leakward.catalog.files import read_folder
from leakward.catalog.hosts import HostPattern, split_host
from leakward.model.terms import Zone


@dataclass(frozen=True, slots=True, kw_only=True)
class Vendor:
    id: str
    name: str | None = None
    service: str | None = None
    country: str | None = None
    """Where its headquarters are."""
    zone: Zone = Zone.EXTERNAL
    purpose: str | None = None
    hosts: tuple[str, ...] = ()
    not_hosts: tuple[str, ...] = ()
    """Hosts under ``hosts`` that run its customers' software, so that the recipient could be anyone."""
    regions: Mapping[str, str | None] = field(default_factory=dict)
    """What ``{region}`` may be in ``hosts``, each with its country where that is documented.

    The key ``""`` gives the country of the hosts that name no region, where that is not the headquarters'.
    """
    credentials: tuple[str, ...] = ()
    """Field paths that carry its credential, beyond the usual auth headers. ``*`` stands for any text."""
    keys: tuple[str, ...] = ()
    """Regular expressions for credentials that no other vendor issues."""
    issues: tuple[str, ...] = ()
    """Regular expressions for other identifiers that it hands out."""
    endpoint_variables: tuple[str, ...] = ()
    """Environment variables that point its SDK at another address."""


@dataclass(frozen=True, slots=True)
class Recipient:
    """The vendor behind a host. ``known`` is false when the host stands in as its own vendor."""

    vendor: Vendor
    region: str | None = None
    known: bool = True

    @property
    def country(self) -> str | None:
        """Where the host says that the data goes, or else the vendor's headquarters."""
        return self.vendor.regions.get(self.region or "") or self.vendor.country


@cache
def load_vendors() -> Mapping[str, Vendor]:
    entries = {vendor_id: entry for file in read_folder("vendors") for vendor_id, entry in file.items()}
    return {vendor_id: _vendor(vendor_id, entries[vendor_id]) for vendor_id in sorted(entries)}


def _vendor(vendor_id: str, entry: dict[str, Any]) -> Vendor:
    values: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value
        for key, value in entry.items()
        if key not in ("source", "examples")  # for readers and for the tests
    }
    return Vendor(id=vendor_id, **values)


class Directory:
    """The catalogue with the user's vendors laid over it. A host that the user lists is theirs to assign."""

    def __init__(self, declared: Iterable[Vendor] = ()) -> None:
        self._declared = tuple(declared)
        self.recipient = lru_cache(maxsize=4096)(self._recipient)

    def __reduce__(self) -> tuple[object, ...]:
        """For another process, without what is remembered."""
        return Directory, (self._declared,)

    @cached_property
    def vendors(self) -> dict[str, Vendor]:
        return {**load_vendors(), **{vendor.id: vendor for vendor in self._declared}}

    @cached_property
    def _patterns(self) -> list[tuple[bool, HostPattern, Vendor]]:
        catalogue = load_vendors()
        patterns = [
            (
                vendor.id not in catalogue or host not in catalogue[vendor.id].hosts,
                HostPattern(host, vendor.regions),
                vendor,
            )
            for vendor in self.vendors.values()
            for host in vendor.hosts
        ]
        return sorted(patterns, key=lambda entry: (entry[0], entry[1].specificity), reverse=True)

    def search(self, query: str) -> list[Vendor]:
        """The vendors of a country or a kind of service, the one behind a host, or those named something like it."""
        query = query.lower()
        vendors = sorted(self.vendors.values(), key=lambda vendor: vendor.id)
        owner = self.recipient(query.split("://")[-1].partition("/")[0]).vendor
        exact = [v for v in vendors if v is owner or query in ((v.country or "?").lower(), v.service)]
        return exact or [vendor for vendor in vendors if query in f"{vendor.id} {vendor.name or ''}".lower()]

    def _recipient(self, host: str) -> Recipient:
        for listed, pattern, vendor in self._patterns:
            match = pattern.match(host)
            if match and (listed or not any(HostPattern(other).match(host) for other in vendor.not_hosts)):
                return Recipient(vendor, match.groupdict().get("region"))
        return Recipient(Vendor(id=split_host(host)[0]), known=False)
