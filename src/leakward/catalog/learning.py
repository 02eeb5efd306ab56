"""What the rules about machine learning know: libraries, and the kinds of finding."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from leakward.catalog.files import DATA, read
from leakward.model.terms import Severity

_FOLDER = DATA / "pipeline"


class Libraries(NamedTuple):
    learning: frozenset[str]
    signs: frozenset[str]
    known: frozenset[str]
    drawing: frozenset[str]
    aliases: Mapping[str, str]
    functions: Mapping[tuple[str, str], str]
    """By package and name: the action of a function, or the role of a class."""
    methods: Mapping[str, str]
    attributes: Mapping[str, str]
    tool_methods: Mapping[str, str]
    tool_attributes: Mapping[str, str]
    random: frozenset[str]
    column_for_column: frozenset[str]
    stateless_with: Mapping[str, list[str]]

    def key(self, path: str) -> tuple[str, str]:
        package, *names = path.split(".")
        package, qualified = self.aliases.get(package, package), ".".join(names[-2:])
        return package, qualified if (package, qualified) in self.functions else path.rpartition(".")[2]


def _by_name(groups: Mapping[str, str]) -> dict[str, str]:
    return {name: meaning for meaning, names in groups.items() for name in names.split()}


@cache
def libraries() -> Libraries:
    entry = read(_FOLDER / "libraries.yaml")
    return Libraries(
        learning=frozenset(entry["learning"].split()),
        signs=frozenset(entry["signs"].split()),
        known=frozenset(f"{entry['learning']} {entry['tables']}".split()),
        drawing=frozenset(entry["drawing"].split()),
        aliases=entry["aliases"],
        functions={
            (package, name): meaning
            for section in ("functions", "classes")
            for package, groups in entry[section].items()
            for name, meaning in _by_name(groups).items()
        },
        methods=_by_name(entry["methods"]),
        attributes=_by_name(entry["attributes"]),
        tool_methods=_by_name(entry["tool_methods"]),
        tool_attributes=_by_name(entry["tool_attributes"]),
        random=frozenset(entry["random"].split()),
        column_for_column=frozenset(entry["column_for_column"].split()),
        stateless_with=entry["stateless_with"],
    )


class Kind(NamedTuple):
    name: str
    severity: Severity
    """The highest that it can have."""
    title: str
    why: str
    fix: str
    lower: str
    """When its severity is lower."""
    before: str
    after: str


@cache
def _kinds_file() -> Mapping[str, Mapping[str, Mapping[str, str]]]:
    entries: Mapping[str, Mapping[str, Mapping[str, str]]] = read(_FOLDER / "kinds.yaml")
    return entries


@cache
def kinds() -> dict[str, Kind]:
    return {
        name: Kind(
            name, Severity(e["severity"]), e["title"], e["why"], e["fix"], e.get("lower", ""), e["before"], e["after"]
        )
        for name, e in _kinds_file()["kinds"].items()
    }


def preamble() -> str:
    """The code that every example starts with."""
    return str(_kinds_file()["preamble"])


@cache
def dataset_kinds() -> Mapping[str, Mapping[str, str]]:
    """The ``why`` and the ``fix`` of each finding of an audit."""
    entries: Mapping[str, Mapping[str, str]] = read(DATA / "datasets.yaml")
    return entries
