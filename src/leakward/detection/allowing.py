"""The allow-list: values that look like personal data and are not, such as a company's support address."""

import re
from collections.abc import Sequence

from leakward.catalog.detection import Allowed
from leakward.catalog.expressions import any_of, expression
from leakward.model.detection import Detection
from leakward.payloads import BESIDE_CONTACT

_NUMBER = re.compile(r"\+?[\d\s()-]+")
_SPACING = re.compile(r"[\s()-]+")
_CASE_STYLE = re.compile(r"[\s_\[\]-]+")
_KEY_END = 200  # characters


class AllowList:
    def __init__(self, entries: Sequence[Allowed]) -> None:
        self._entries = [_Entry(entry) for entry in entries]

    def allows(self, found: Detection, value: str, keys: tuple[str, ...]) -> bool:
        return any(entry.allows(found, value, keys) for entry in self._entries)


class _Entry:
    def __init__(self, entry: Allowed) -> None:
        wildcards = [value for value in entry.values if "*" in value]
        pattern = any_of(wildcards) if wildcards else entry.pattern
        self._data = entry.data
        self._exact = {_comparable(value) for value in entry.values}
        self._expression = expression(pattern) if pattern else None
        self._fields = tuple(_path((field,)) for field in entry.fields)

    def allows(self, found: Detection, value: str, keys: tuple[str, ...]) -> bool:
        if self._data is not None and self._data.isdisjoint((found.category, found.variant)):
            return False
        if self._fields and not _path(keys).endswith(self._fields):
            return False
        if self._expression is None:
            return not self._exact or _comparable(value) in self._exact
        return self._expression.fits(value) or _comparable(value) in self._exact


def _comparable(value: str) -> str:
    return _SPACING.sub("", value) if _NUMBER.fullmatch(value) else value.casefold()


def _path(keys: tuple[str, ...]) -> str:
    """With a dot before each key, so that only whole keys end it."""
    return "".join(f".{_CASE_STYLE.sub('', key[-_KEY_END:]).casefold()}" for key in keys if key != BESIDE_CONTACT)
