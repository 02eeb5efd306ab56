"""Field paths, hosts and test names that are safe to store. Each of them can hold a value too."""

import ipaddress
import re
from collections.abc import Iterable, Set
from dataclasses import replace
from functools import cache, lru_cache

from leakward.catalog.categories import load_categories
from leakward.catalog.detection import DetectionSettings
from leakward.catalog.hosts import split_host
from leakward.detection import Detector
from leakward.model.detection import Detection
from leakward.model.flow import Location
from leakward.payloads import ITEM, KEY, format_path, read_text

HIDDEN = "*"
_LONGEST_KEY = 64
_SHORTEST_VALUE, _LONGEST_VALUE = 3, 512
_SEGMENTS_AT_EACH_END = 16
# An id makes a path differ from run to run, and may be a value that no detector knows.
_ID = re.compile(r"\d{4}|@|(?:\d\D{0,4}){6}")
_PROPER_NAME = re.compile(r"[^\W\d_a-z][^\W\d_]+(?:[ ,.'-]*[ ][^\W\d_a-z][^\W\d_]*\.?)+")
_WORD = re.compile(r"[^\W_]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# A cassette is named after its test. Source files such as pages/[id].js keep their brackets.
_CASSETTE_PARAMETERS = re.compile(r"\[[^/]*\](?=\.(?:ya?ml|json|har|zip)(?:\.gz)?$)")
_SPELLED_NUMBER = re.compile(r"\d(?:[-_ ]?\d){8,}")
_LONG_NUMBER = re.compile(r"\d(?:-?\d){8,}")


def squeezed(text: str) -> str:
    return "".join(_WORD.findall(text.lower()))


def telling_values(found: Iterable[tuple[str, tuple[str, ...]]]) -> set[str]:
    """Of values with their paths, those that a key would give away by spelling. Tests set a password of "password"."""
    pairs = ((squeezed(value[:_LONGEST_VALUE]), path[-1].lower() if path else "") for value, path in found)
    return {value for value, key in pairs if len(value) >= _SHORTEST_VALUE and value not in key}


def words_of(text: str) -> set[str]:
    """In lower case, from any case style, and without initials."""
    return {word for word in _LETTERS.findall(_HUMP.sub(" ", text).lower()) if len(word) > 1}


@cache
def _label_words() -> frozenset[str]:
    categories = load_categories().values()
    hints = (hint for category in categories for form in category.forms for hint in (*form.keys, *form.hints))
    labels = (*hints, *(key for category in categories for key in category.keys), "number no id line info details")
    return frozenset(word for label in labels for word in _WORD.findall(label))


class Names:
    def __init__(self, detector: Detector, settings: DetectionSettings) -> None:
        self._detector = detector
        own = (label for category in settings.categories for label in category.labels)
        self._label_words = _label_words().union(*map(words_of, own))
        self._is_plain = lru_cache(maxsize=4096)(self._check_key)
        self.caller = lru_cache(maxsize=4096)(self._caller)

    def is_label(self, key: str) -> bool:
        """Whether a key is made of words that the catalogue or the config uses to label values."""
        return self._label_words.issuperset(re.findall(r"[a-z]+", _HUMP.sub(" ", key).lower()) or "?")

    def field(self, path: tuple[str, ...], values: Set[str], name_words: Set[str] = frozenset()) -> str:
        """A path with ``*`` for each key that is or may be a value.

        ``values`` are the request's, squeezed. Of ``name_words`` a single one is enough.
        """
        if len(path) > 2 * _SEGMENTS_AT_EACH_END:
            path = (*path[:_SEGMENTS_AT_EACH_END], HIDDEN, *path[-_SEGMENTS_AT_EACH_END:])
        return format_path(tuple(HIDDEN if self._hides(key, values, name_words) else key for key in path))

    def _hides(self, key: str, values: Set[str], name_words: Set[str]) -> bool:
        if key in (ITEM, KEY):
            return False
        if len(key) > _LONGEST_KEY or not self._is_plain(key):
            return True
        if name_words and not name_words.isdisjoint(words_of(key) if key.isascii() else _substrings(key.lower())):
            return True
        words = _WORD.findall(key.lower())
        return any("".join(words[start:end]) in values for end in range(len(words) + 1) for start in range(end))

    def _check_key(self, key: str) -> bool:
        # "Email Address" names a field, and "Mira Voss" a person.
        if not key.isprintable() or _ID.search(key) or (_PROPER_NAME.search(key) and not self.is_label(key)):
            return False
        return not any(self._detector.find(leaf.text, leaf.keys) for leaf in read_text(key).leaves)

    def _caller(self, caller: Location) -> Location:
        """A test's parameters are often the very values that it sends, in any spelling, so they are left off."""
        test = caller.test and self._without_values(caller.test.partition("[")[0])
        file = caller.file and self._without_values(_CASSETTE_PARAMETERS.sub(f"[{HIDDEN}]", caller.file))
        return replace(caller, file=file, test=test)

    def _without_values(self, name: str) -> str:
        def hidden(part: re.Match[str]) -> str:
            return _hide(part.group(), self._detector.find(part.group()))

        return _SPELLED_NUMBER.sub(HIDDEN, re.sub(r"[^/:_]+", hidden, re.sub(r"[^/:]+", hidden, name)))

    def host(self, host: str) -> tuple[str, list[Detection]]:
        """A host with ``*`` for each value or long number in it, and where the values were."""
        name = split_host(host)[0]
        if _is_address(name):
            return host, []
        found = [
            Detection(d.category, label.start() + d.start, label.start() + d.end, d.confidence, d.variant)
            for label in re.finditer(r"[^.]+", name)
            # Host names are case-blind, and most identifiers are written in capitals.
            for d in self._detector.find(label.group()) or self._detector.find(label.group().upper())
        ]
        return _LONG_NUMBER.sub(HIDDEN, _hide(host, found)), found


def _substrings(key: str) -> set[str]:
    """Not every script puts spaces around a name."""
    return {key[start:end] for end in range(len(key) + 1) for start in range(end)}


def _hide(text: str, detections: list[Detection]) -> str:
    for detection in reversed(detections):
        text = text[: detection.start] + HIDDEN + text[detection.end :]
    return text


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
