"""The calls with which libraries send data, and to whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from leakward.catalog.files import DATA, read, read_folder


@dataclass(frozen=True, slots=True, kw_only=True)
class Sdk:
    vendor: str
    """A vendor's id, ``logs``, ``local``, or ``generic`` where the library does not say who gets the data."""
    origins: tuple[str, ...]
    """What the way to a call starts with: a package, or a class in one. ``*`` stands for any text within a name.

    ``package...Name`` means a name anywhere within a package.
    """
    calls: tuple[str, ...] = ()
    """The last names of the calls that send. A constructor sends only if it is listed by its exact name."""
    receiver: bool = False
    """What was put into the object is sent too."""
    chains: bool = False
    """A call that sends gives back an object with which more can be sent."""
    decorators: tuple[str, ...] = ()
    """These send the arguments and the result of the function that they decorate."""
    result_option: str | None = None
    """Where they send the result only if asked, the option that does."""
    http: bool = False
    """The recipient is whoever is behind the URL."""
    host_first: bool = False
    """A client's first argument is its address."""
    wraps: bool = False
    """It is built around another library's client or a named model, which decides the recipient."""
    service: str | None = None
    """For what has no vendor to say it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    """How to know a call on a client whose origin is not known."""

    vendor: str
    ends: tuple[str, ...]
    needs: tuple[str, ...] = ()
    """Named arguments, of which it must have one unless it has only unnamed ones."""
    named_only: bool = False
    """It must have one in any case."""
    not_on: tuple[str, ...] = ()
    """Names of receivers and libraries that have such a call for something else."""
    service: str | None = None


@dataclass(frozen=True, slots=True)
class Sinks:
    sdks: tuple[Sdk, ...]
    shapes: tuple[Shape, ...]
    address_arguments: tuple[str, ...]
    model_prefixes: Mapping[str, str]
    """From the start of a model's name to its vendor."""
    local_models: tuple[int, ...]
    """Ports at which a program that runs models listens by default."""


@cache
def load_sinks() -> Sinks:
    shared = read(DATA / "sinks.yaml")
    listed = [(vendor, entry) for file in read_folder("sinks") for vendor, entries in file.items() for entry in entries]
    return Sinks(
        tuple(Sdk(vendor=vendor, **_fields(entry)) for vendor, entry in listed),
        tuple(Shape(**_fields(entry)) for entry in shared["shapes"]),
        tuple(shared["address_arguments"].split()),
        {prefix: vendor for vendor, prefixes in shared["model_prefixes"].items() for prefix in prefixes.split()},
        tuple(shared["local_models"]),
    )


def _fields(entry: dict[str, Any]) -> dict[str, Any]:
    """Lists of names are written with spaces between them."""
    return {
        key: tuple(value.split())
        if isinstance(value, str) and key not in ("vendor", "service", "result_option")
        else _frozen(value)
        for key, value in entry.items()
        if key not in ("example",)  # for readers and for the tests
    }


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
