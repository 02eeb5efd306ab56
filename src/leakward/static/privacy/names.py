"""Which category of personal data a name in source code stands for."""

import re
from collections.abc import Callable, Sequence

from leakward.catalog.categories import load_categories
from leakward.catalog.files import DATA, read
from leakward.policy.settings import Policy
from leakward.static.engine.interfaces import Use
from leakward.static.engine.values import HIDDEN, Key, Label

CREDENTIAL = ":credential"
"""After a category: it may well be the program's own."""
_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[^\W\dA-Z_]+")
_LONGEST_KEY = 4
_LONGEST_NAME = 100


def split(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def _singulars(word: str) -> tuple[str, ...]:
    return word, word.removesuffix("s"), word.removesuffix("es")


class _Remembered(dict[str, bool]):
    def __init__(self, answer: Callable[[str], bool]) -> None:
        self._answer = answer

    def __missing__(self, name: str) -> bool:
        found = self[name] = self._answer(name)
        return found


class Names:
    def __init__(self, policy: Policy) -> None:
        table = read(DATA / "names_in_code.yaml")
        self.lists = {name: frozenset(words.split()) for name, words in table.items() if isinstance(words, str)}
        categories = load_categories().values()
        keys = {key: category.id for category in categories for key in category.keys if key not in table["not_keys"]}
        keys.update({key: category for category, added in table["keys"].items() for key in added})
        keys.update({label: own.id for own in policy.detection.categories for label in own.labels})
        self._keys = {"".join(split(key)): category for key, category in keys.items()} | {"username": "username"}
        self._not_of = {category.id: frozenset(category.not_of) for category in categories}
        self._parts = {
            (owner, key.replace(" ", "")): category
            for entry in table["parts"]
            for owner in entry["of"].split()
            for key, category in entry["keys"].items()
        }
        self._types = {name: category for category, names in table["types"].items() for name in names}
        self.declared = {name: category for category, names in policy.scan.names.items() for name in names}
        self._declared_words = {
            "".join(split(name)): category
            for name, category in self.declared.items()
            if name.replace("_", "").isalpha()
        }
        self._paths = {path: category for category, paths in table["paths"].items() for path in paths}
        self._endings = frozenset(
            [
                *(path.rpartition(".")[2] for path in self._paths),
                *self._keys,
                *(key for _, key in self._parts),
                *self._declared_words,
            ]
        )
        self.telling = _Remembered(self._is_telling)
        self._known: dict[tuple[str, str, int], Label | None] = {}

    def label(self, name: str, owner: str, use: Use) -> Label | None:
        try:
            return self._known[name, owner, use]
        except KeyError:
            label = self._known[name, owner, use] = self._label(name, owner, use)
            return label

    def _is_telling(self, name: str) -> bool:
        if name in self.declared:
            return True
        words = split(name) if len(name) <= _LONGEST_NAME else []
        for end in range(len(words), 0, -1):
            if any(not self._endings.isdisjoint(_singulars("".join(words[start:end]))) for start in range(end)):
                return True
            if words[end - 1] not in self.lists["neutral"]:
                break
        return False

    def _label(self, name: str, owner: str, use: Use) -> Label | None:
        if use is Use.TYPE:
            return Label(self._types[name]) if name in self._types else None
        if name in self.declared:
            return Label(self.declared[name], True)
        if category := self._paths.get(f"{owner}.{name}"):
            return Label(category)
        owner = owner.rpartition(".")[2]
        if len(name) > _LONGEST_NAME or (use is not Use.KEY and name.lstrip("_")[:1].isupper()):
            return None  # a constant or a class
        words = split(name)
        if use is Use.FUNCTION:
            if len(words) < 2 or words[0] not in self.lists["getters"]:
                return None
            words = words[1:]
        if declared := self._declared_words.get("".join(words)):
            return Label(declared, True)
        owners = [] if use is Use.PARAMETER else split(owner)
        if not words or (use is Use.KEY and name.count(" ") > 2) or not self.lists["not_after"].isdisjoint(words[:-1]):
            return None
        category = None if self.is_configuration(owner) and owners else self._category(words, owners)
        if category is None:
            return None
        is_credential = category in ("secret", "username") and "".join(words).endswith(tuple(self.lists["credentials"]))
        is_own = category == "secret" and owner in ("self", "cls")
        return Label(category + CREDENTIAL * (is_credential or is_own))

    def _category(self, words: list[str], owners: Sequence[str]) -> str | None:
        for end in range(len(words), 0, -1):
            for start in range(max(end - _LONGEST_KEY, 0), end):
                before = words[:start] or owners
                for key in _singulars("".join(words[start:end])):
                    category = self._keys.get(key) or self._part(key, before, whole=not start)
                    if category:
                        others = self._not_of.get(category, frozenset()) | self.lists["not_of"]
                        owner = [word for word in before if start or word not in self.lists["roles"]][-1:]
                        return None if owner and not others.isdisjoint(_singulars(owner[0])) else category
            if words[end - 1] not in self.lists["neutral"]:
                break
        return None

    def _part(self, key: str, before: Sequence[str], *, whole: bool) -> str | None:
        """A class is named for what it is first: ``UserCreate``, ``CustomerSerializer``."""
        owners = [word for word in before if not whole or word not in self.lists["roles"]][-1:]
        return next(filter(None, (self._parts.get((form, key)) for word in owners for form in _singulars(word))), None)

    def is_configuration(self, name: str) -> bool:
        words = split(name)
        return bool(words) and words[-1] in self.lists["configuration"]

    def is_impersonal(self, name: str) -> bool:
        words = split(name)
        return bool(words) and words[-1] in self.lists["not_of"]

    def survives(self, label: Label | None, key: Key) -> bool:
        return bool(label and label.firm) or type(key) is not str or key in HIDDEN or key in self.lists["content"]
