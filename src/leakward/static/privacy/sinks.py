"""Which entry of the catalogue or the config a call belongs to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase, translate
from typing import NamedTuple

from leakward.catalog.sinks import Sdk, Shape, load_sinks

_OF_A_REPLY = frozenset("Response ClientResponse Request response request headers cookies params json metadata".split())


class Match(NamedTuple):
    sdk: Sdk | None
    sends: bool = False


class Catalogue:
    def __init__(self) -> None:
        self.sinks = load_sinks()
        self._by_package: dict[str, list[tuple[str, Sdk]]] = defaultdict(list)
        for sdk in self.sinks.sdks:
            for origin in sdk.origins:
                self._by_package[origin.partition(".")[0]].append((origin, sdk))
        self._shapes: dict[str, list[Shape]] = defaultdict(list)
        for shape in self.sinks.shapes:
            for last in {end.rpartition(".")[2] for end in shape.ends}:
                self._shapes[last].append(shape)
        self._matches: dict[str, Match] = {}

    def has_package(self, name: str) -> bool:
        return name in self._by_package

    def match(self, path: str) -> Match:
        """The entry with the longest origin decides."""
        found = self._matches.get(path)
        if found is None:
            found = self._matches[path] = self._match(path)
        return found

    def _match(self, path: str) -> Match:
        names = path.replace("()", "").split(".")
        best: tuple[int, Sdk] | None = None
        for origin, sdk in self._by_package.get(names[0], ()):
            start, _, within = origin.partition("...")
            wanted = start.split(".")
            fits = len(names) >= len(wanted) and all(map(fnmatchcase, names, wanted))
            if fits and (not within or any(fnmatchcase(name, within) for name in names)):
                best = max(best or (0, sdk), (len(origin), sdk), key=lambda pair: pair[0])
        if best is None:
            return Match(None)
        sdk = best[1]
        last = "__call__" if path.endswith(")") else names[-1]
        if last[:1].isupper() or last == "__call__":
            return Match(sdk, last in sdk.calls)
        # `response.headers.get` is no request.
        is_reply = last == "get" and not _OF_A_REPLY.isdisjoint(names[1:])
        return Match(sdk, not is_reply and _any_fits(last, sdk.calls))

    def shapes(self, last: str) -> Sequence[Shape]:
        return self._shapes.get(last, ())

    def vendor_of_model(self, model: str) -> str | None:
        prefixes = self.sinks.model_prefixes
        provider, *rest = re.split("[/:]", model.lower(), maxsplit=1)
        return prefixes.get(provider if rest else f"{provider.partition('-')[0]}-")


def _any_fits(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


class Patterns:
    """The user's dotted names. One matches a call if it is the end of any name that the call goes by."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = [pattern.replace("()", "") for pattern in patterns]
        lasts = [translate(pattern.rpartition(".")[2]) for pattern in self._patterns]
        self._last = re.compile("|".join(lasts) or "(?!)")

    def may_match(self, last: str) -> bool:
        return self._last.match(last) is not None

    def matching(self, names: Sequence[str]) -> list[tuple[int, str]]:
        """The position of each pattern that matches, and the name that it matched."""
        found = []
        for position, pattern in enumerate(self._patterns):
            for name in names:
                if fnmatchcase(f".{name}", f"*.{pattern.removeprefix('*.')}"):
                    found.append((position, name))
                    break
        return found
