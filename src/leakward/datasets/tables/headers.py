"""Names of columns are shown in reports and messages, so they must not be somebody's values."""

import re
from collections.abc import Sequence

from leakward.datasets.tables.engine import Raw
from leakward.detection.detector import Detector
from leakward.model.errors import InputError
from leakward.model.terms import Confidence

_LONGEST = 99
_VALUES_LOOKED_AT = 20
_WORDS = re.compile(r"[^\W\d_][.,]? +[^\W\d_]")


def check_names(raw: Raw, values: Sequence[Sequence[str]]) -> None:
    """``values`` has the first ones of each column."""
    is_text = raw.part.format == "csv"
    if any(_categories(name) for name in raw.names if re.search(r"@|\d{3}", name)) or (
        is_text and any(map(_is_one_of, raw.names, values))
    ):
        cause = (
            "its first row holds personal data, so it is no header. Add a row of column names"
            if is_text
            else "the name of a column is personal data. Give one record for each row, or rename it"
        )
        raise InputError(f"{raw.part.name}: {cause}.")


def _is_one_of(name: str, values: Sequence[str]) -> bool:
    """A person's name may head a column of votes or marks, but not a column of other people's names."""
    first = values[:_VALUES_LOOKED_AT]
    if not _WORDS.search(name) or not any(map(_WORDS.search, first)) or not (found := _categories(name)):
        return False
    return 4 * sum(bool(found & _categories(value)) for value in first) >= len(first)  # not every name is known


def _categories(text: str) -> set[str]:
    found = Detector().find(text) if len(text) < _LONGEST else ()
    return {each.category for each in found if each.confidence is not Confidence.LOW}
