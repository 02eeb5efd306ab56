"""Merges config files into one policy. A later file's scalars win, its lists add, and its rules come first."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from leakward.catalog.detection import DetectionSettings
from leakward.catalog.hosts import HostPattern
from leakward.catalog.stubs import Stub
from leakward.catalog.vendors import Directory, Vendor, load_vendors
from leakward.model.countries import members
from leakward.model.terms import Stage, Zone
from leakward.policy import vocabulary
from leakward.policy.detect_section import allow_list, ner_settings, own_categories, switched_off
from leakward.policy.dialects import translate
from leakward.policy.document import Document, Place, read_document
from leakward.policy.doubts import doubts
from leakward.policy.gateway_section import gateway_settings
from leakward.policy.rules import GENERIC, LOCAL, Action, Recipients, Rule
from leakward.policy.schema import ConfigFile, validate
from leakward.policy.settings import Policy, ScanSettings, Sink, Treatment

_T = TypeVar("_T")
_SANITIZING = (Action.REQUIRE_SANITIZER, Action.REDACT, Action.TOKENIZE)


@dataclass(frozen=True, slots=True)
class _File:
    document: Document
    config: ConfigFile

    def each(self, place: Place, words: Sequence[str], check: Callable[[Document, Place, str], _T]) -> list[_T]:
        return [check(self.document, [*place, index], word) for index, word in enumerate(words)]

    def select(
        self, place: Place, words: Sequence[str], check: Callable[[Document, Place, str], _T]
    ) -> frozenset[_T] | None:
        chosen = [check(self.document, [*place, index], word) for index, word in enumerate(words) if word != "*"]
        return None if "*" in words else frozenset(chosen)


def load_policy(paths: Iterable[Path]) -> Policy:
    files = [_read(path) for path in paths]
    directory = Directory(_vendors(files))
    names = _names(files)
    sections = [(file.document, file.config.detect) for file in files]
    own = own_categories(sections)
    words = vocabulary.data_words(names, own)
    rules = [_rule(file, i, words, directory) for file in reversed(files) for i in range(len(file.config.rules))]
    sanitizers = [name for file in files for name in file.config.scan.sanitizers]
    sanitizers += [name for rule in rules for name in rule.sanitizers if name != "*"]
    policy = Policy(
        directory=directory,
        rules=tuple(rules),
        ignore_hosts=_hosts(files, "ignore_hosts"),
        pass_through=_hosts(files, "pass_through"),
        detection=DetectionSettings(categories=own, allow=allow_list(sections, words), ner=ner_settings(sections)),
        gateway=gateway_settings([(file.document, file.config.gateway) for file in files]),
        scan=ScanSettings(
            names=names,
            sinks=tuple(_sink(file, i, directory) for file in files for i in range(len(file.config.scan.sinks))),
            sanitizers=tuple(dict.fromkeys(sanitizers)),
            exclude=tuple(pattern for file in files for pattern in file.config.scan.exclude),
        ),
        known_columns=tuple(name for file in files for name in file.config.audit.known_at_prediction),
        stubs=tuple(_stub(file, i, directory) for file in reversed(files) for i in range(len(file.config.stubs))),
    )
    for file in files:
        policy = replace(policy, **_scalars(file))
    return replace(policy, notices=(*doubts(policy), *switched_off(policy.detection.allow)))


def _read(path: Path) -> _File:
    document = read_document(path)
    translate(document)
    return _File(document, validate(document))


def _hosts(files: Sequence[_File], key: str) -> tuple[HostPattern, ...]:
    return tuple(host for file in files for host in file.each([key], getattr(file.config, key), vocabulary.host))


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _scalars(file: _File) -> dict[str, Any]:
    config = file.config
    unreviewed = config.gateway.unreviewed
    return _given(
        sender=config.sender,
        home_country=config.home_country and vocabulary.country(file.document, ["home_country"], config.home_country),
        min_confidence=config.min_confidence,
        default=config.default and Action(config.default),
        strict_fields=config.strict_fields,
        unreviewed=Treatment.FORWARD if unreviewed == "allow" else unreviewed and Treatment(unreviewed),
    )


def _vendors(files: Sequence[_File]) -> Iterable[Vendor]:
    catalogue = load_vendors()
    declared: dict[str, Vendor] = {}
    for file in files:
        for key, entry in file.config.vendors.items():
            place, vendor_id = ["vendors", key], key.lower()
            if vendor_id in (GENERIC, LOCAL) or not re.fullmatch(r"\w[\w.-]*", vendor_id):
                file.document.fail(place, f"'{key}' cannot be a vendor's id. Choose one like acme-kyc.")
            hosts = [pattern.text for pattern in file.each([*place, "hosts"], entry.hosts, vocabulary.host)]
            base = declared.get(vendor_id) or catalogue.get(vendor_id)
            if base is None and not hosts:
                hosts = _implied_hosts(file, key)
            base = base or Vendor(id=vendor_id)
            declared[vendor_id] = replace(
                base,
                hosts=(*base.hosts, *hosts),
                credentials=(*base.credentials, *entry.credentials),
                **_given(
                    name=entry.name,
                    service=entry.service,
                    zone=entry.zone,
                    purpose=entry.purpose,
                    country=entry.country and vocabulary.country(file.document, [*place, "country"], entry.country),
                ),
            )
    return declared.values()


def _implied_hosts(file: _File, key: str) -> list[str]:
    """Reports give an unknown host as its own id, so that id may be declared as it stands."""
    if vocabulary.names_a_host(key):
        return [key.lower()]
    close = get_close_matches(key.lower(), load_vendors(), n=1, cutoff=0.8)
    if close and (not file.config.vendors[key].name or re.sub("[-_]", "", key.lower()) == close[0].replace("-", "")):
        problem = f"unknown vendor '{key}'. Did you mean '{close[0]}'? A vendor of your own needs 'hosts'."
        file.document.fail(["vendors", key], problem)
    return []


def _names(files: Sequence[_File]) -> Mapping[str, tuple[str, ...]]:
    names: dict[str, tuple[str, ...]] = {}
    for file in files:
        for key, identifiers in file.config.scan.names.items():
            if not re.fullmatch(r"\w[\w-]*", key):
                file.document.fail(["scan", "names", key], f"'{key}' cannot be a category. Choose one like loyalty_id.")
            names[key.lower()] = (*names.get(key.lower(), ()), *identifiers)
    return names


def _recipients(file: _File, place: Place, words: Sequence[str], directory: Directory) -> Recipients | None:
    vendors, hosts = set(), []
    for index, word in enumerate(words):
        if word.lower() not in directory.vendors and vocabulary.names_a_host(word):
            hosts.append(vocabulary.host(file.document, [*place, index], word))
        else:
            vendors.add(vocabulary.vendor(file.document, [*place, index], word, directory.vendors))
    return None if "*" in words else Recipients(frozenset(vendors), tuple(hosts))


def _rule(file: _File, index: int, words: dict[str, set[str]], directory: Directory) -> Rule:
    entry, document, place = file.config.rules[index], file.document, ("rules", index)
    if entry.id and any(earlier.id == entry.id for earlier in file.config.rules[:index]):
        document.fail([*place, "id"], f"two rules have the id '{entry.id}'.")
    if entry.action is Action.REQUIRE_SANITIZER and not entry.sanitizers:
        document.fail([*place, "action"], "require_sanitizer needs 'sanitizers': their names, or \"*\" for any.")
    if entry.sanitizers and entry.action not in _SANITIZING:
        document.fail([*place, "sanitizers"], f"'sanitizers' has no effect with {entry.action}. Use require_sanitizer.")
    data = file.select([*place, "data"], entry.data, partial(vocabulary.data, words=words))
    countries = file.select([*place, "country"], entry.country, vocabulary.country)
    if "*" in entry.country_not:
        document.fail([*place, "country_not"], "'country_not: \"*\"' could select nothing. Name the countries.")
    countries_not = file.each([*place, "country_not"], entry.country_not, vocabulary.country)
    return Rule(
        id=entry.id or f"{document.path.name}:{document.line(place)}",
        action=entry.action,
        reason=entry.reason,
        sanitizers=tuple(entry.sanitizers),
        data=frozenset().union(*data) if data else None,
        to=_recipients(file, [*place, "to"], entry.to, directory),
        senders=None if "*" in entry.sender else frozenset(map(str.casefold, entry.sender)),
        purposes=None if "*" in entry.purpose else frozenset(map(str.casefold, entry.purpose)),
        countries=countries and frozenset().union(*map(members, countries)),
        countries_not=frozenset().union(*map(members, countries_not)) or None,
        zones=file.select([*place, "zone"], entry.zone, partial(vocabulary.term, terms=Zone)),
        stages=file.select([*place, "stages"], entry.stages, partial(vocabulary.term, terms=Stage)),
    )


def _sink(file: _File, index: int, directory: Directory) -> Sink:
    entry, place = file.config.scan.sinks[index], ("scan", "sinks", index)
    for position, argument in enumerate(entry.arguments):
        if type(argument) not in (int, str):
            file.document.fail([*place, "arguments", position], "an argument is a position, like 0, or a name.")
    return Sink(
        id=entry.id,
        call=entry.call,
        arguments=None if "*" in entry.arguments else tuple(entry.arguments),
        vendor=vocabulary.vendor(file.document, [*place, "vendor"], entry.vendor, directory.vendors),
        zone=entry.zone,
    )


def _stub(file: _File, index: int, directory: Directory) -> Stub:
    entry, document, place = file.config.stubs[index], file.document, ("stubs", index)
    if sum(part is not None for part in (entry.json_, entry.body, entry.events, entry.file)) > 1:
        document.fail(place, "a stub has one of 'json', 'body', 'events' and 'file'.")
    for name, value in entry.headers.items():
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII) or not re.fullmatch(r"[ -~]*", value):
            document.fail([*place, "headers", name], "a header's name and value must be printable ASCII.")
    for position, path in enumerate(entry.path):
        if not path.startswith(("/", "*")) or "?" in path:
            document.fail([*place, "path", position], "a path starts with / or *. Select on the query with 'when'.")
    body: str | bytes | None = entry.body
    if entry.file:
        try:
            body = (document.path.parent / entry.file).read_bytes()
        except OSError as error:
            document.fail([*place, "file"], f"{entry.file} cannot be read: {error.strerror}.")
    to = _recipients(file, [*place, "to"], entry.to, directory)
    return Stub(
        to=(*sorted(to.vendors), *(pattern.text for pattern in to.hosts)) if to else (),
        method=() if "*" in entry.method else tuple(method.upper() for method in entry.method),
        path=tuple(entry.path),
        when=entry.when,
        status=entry.status,
        headers=entry.headers,
        json=entry.json_,
        body=body,
        events=None if entry.events is None else tuple(entry.events),
    )
