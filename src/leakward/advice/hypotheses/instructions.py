"""Finds text that reads like an instruction to a model. It is only ever matched, and never passed on."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import re2  # type: ignore[import-untyped]

from leakward.advice.hypotheses.kinds import DATA
from leakward.catalog.files import read

_GAP = r"[\s_.,:#*-]{0,12}"
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]")


class Instruction(NamedTuple):
    line: int
    evidence: str
    """It has one word of the text, so a model that reads the report is not instructed in turn."""


def _run(phrase: str) -> str:
    first, *rest = phrase.split()
    return f"(?:{first})" + "".join(f"(?:{_GAP}(?:{part.rstrip('?')})){'?' * part.endswith('?')}" for part in rest)


@cache
def _patterns() -> list[tuple[str, Any]]:
    return [
        (entry["says"], re2.compile(f"(?i)(?:^|[^a-z])({'|'.join(map(_run, entry['phrases']))})(?:[^a-z]|$)".encode()))
        for entry in read(DATA / "instructions.yaml")
    ]


def find(text: str) -> Iterator[Instruction]:
    """The first of each sort."""
    plain = text if text.isascii() else _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    content = plain.encode(errors="replace")
    for says, pattern in _patterns():
        if match := pattern.search(content):
            opening = re.split(r"[^A-Za-z]|(?<=[a-z])(?=[A-Z])", match.group(1).decode())[0][:10].lower()
            yield Instruction(content.count(b"\n", 0, match.start(1)) + 1, f'A phrase that starts "{opening}" {says}.')
