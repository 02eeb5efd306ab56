"""A rule, and whether it applies to a flow.

A selector answers yes, no or ``None``, which means that what it asks about is not known.
"""

from collections.abc import Callable, Set
from dataclasses import dataclass
from enum import StrEnum

from leakward.catalog.categories import load_categories
from leakward.catalog.hosts import HostPattern
from leakward.catalog.vendors import Directory
from leakward.model.countries import members
from leakward.model.flow import Flow
from leakward.model.terms import Stage, Zone

GENERIC = "generic"
LOCAL = "local"


class Action(StrEnum):
    ALLOW = "allow"
    DENY = "deny"
    REVIEW = "review"
    REDACT = "redact"
    TOKENIZE = "tokenize"
    REQUIRE_SANITIZER = "require_sanitizer"


def unresolved_recipient(module: str, function: str) -> str:
    """The vendor id of a call whose recipient the code does not reveal. Rules select these as ``generic``.

    Each has an id of its own, so that accepting one does not accept all later ones.
    """
    return f"{GENERIC}:{module}.{function}"


@dataclass(frozen=True, slots=True)
class Recipients:
    vendors: frozenset[str] = frozenset()
    hosts: tuple[HostPattern, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """A selector that is ``None`` selects everything."""

    id: str
    action: Action
    reason: str | None = None
    sanitizers: tuple[str, ...] = ()
    data: frozenset[str] | None = None
    """Categories and variants; groups are already expanded."""
    to: Recipients | None = None
    senders: frozenset[str] | None = None
    """Case-folded, as ``purposes`` are."""
    purposes: frozenset[str] | None = None
    countries: frozenset[str] | None = None
    countries_not: frozenset[str] | None = None
    zones: frozenset[Zone] | None = None
    stages: frozenset[Stage] | None = None

    def unknowns(self, flow: Flow, purposes: Set[str], directory: Directory) -> tuple[str, ...] | None:
        """``None`` if the rule does not apply; else what would have to be known to be sure that it does."""
        if flow.is_logged and (self.countries or self.countries_not):
            return None
        countries = members(flow.country) if flow.country else frozenset()
        tests: tuple[tuple[str, object, Callable[..., bool | None]], ...] = (
            ("data", self.data, lambda data: _is_data(flow, data)),
            ("zone", self.zones, lambda zones: flow.zone in zones),
            ("stage", self.stages, lambda stages: not stages.isdisjoint(flow.stages)),
            ("host", self.to, lambda to: _goes_to(flow, to, directory)),
            ("sender", self.senders, lambda senders: flow.sender.casefold() in senders if flow.sender else None),
            ("purpose", self.purposes, lambda wanted: _within({word.casefold() for word in purposes}, wanted)),
            ("country", self.countries, lambda wanted: _within(countries, wanted)),
            ("country", self.countries_not, lambda unwanted: _not(_within(countries, unwanted))),
        )
        unknown = {}
        for name, selector, test in tests:
            answer = True if selector is None else test(selector)
            if answer is False:
                return None
            if answer is None:
                unknown[name] = True
        return tuple(unknown)


def _within(possible: Set[str], wanted: Set[str]) -> bool | None:
    if possible and possible <= wanted:
        return True
    return False if possible and possible.isdisjoint(wanted) else None


def _not(answer: bool | None) -> bool | None:
    return None if answer is None else not answer


def _is_data(flow: Flow, data: Set[str]) -> bool | None:
    if flow.data in data or flow.variant in data:
        return True
    # Source code shows that a phone number is sent, but not which country's.
    category = load_categories().get(flow.data)
    return None if Stage.CODE in flow.stages and category and not data.isdisjoint(category.variants) else False


def _goes_to(flow: Flow, to: Recipients, directory: Directory) -> bool | None:
    if flow.vendor in to.vendors or (LOCAL in to.vendors and flow.zone is Zone.LOCAL):
        return True
    if GENERIC in to.vendors and flow.vendor.startswith(f"{GENERIC}:"):
        return True
    if flow.hosts:
        pairs = [(pattern, host) for pattern in to.hosts for host in flow.hosts]
        if any(pattern.match(host) for pattern, host in pairs):
            return True
        return None if any(_may_mean(pattern, host) for pattern, host in pairs) else False
    # An SDK call in source code names its vendor, but not which of the vendor's hosts.
    vendor = directory.vendors.get(flow.vendor)
    overlaps = vendor is not None and any(
        directory.recipient(pattern.text).vendor is vendor
        or any(pattern.match(host) or _may_mean(pattern, host) for host in vendor.hosts)
        for pattern in to.hosts
    )
    return None if overlaps else False


def _may_mean(pattern: HostPattern, host: str) -> bool:
    """People write ``openai.com`` for all that is under it, and a saved host may have a part masked with ``*``."""
    return bool(HostPattern(f"*.{pattern.text}").match(host) or ("*" in host and HostPattern(host).match(pattern.text)))
