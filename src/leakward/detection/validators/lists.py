"""The word lists that lie beside a validator, in a YAML file of the same name."""

import re
from pathlib import Path

from leakward.catalog.files import read

_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_READ = 2000  # characters


def lists_of(module_file: str) -> dict[str, frozenset[str]]:
    """In the file, the words of one entry are joined by ``_``. Here they have spaces between them."""
    lists = read(Path(module_file).with_suffix(".yaml"))
    return {name: frozenset(entry.replace("_", " ") for entry in text.split()) for name, text in lists.items()}


def words_of(value: str) -> list[str]:
    return _WORD.findall(value[:_LONGEST_READ].lower().replace("'", "").replace("\u2019", ""))
