"""What a name suggests, by its whole words."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from leakward.advice.hypotheses.kinds import DATA
from leakward.catalog.files import read

_LONGEST = 200
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_ENDINGS = ("ed", "d", "s", "es", "ing", "er", "ers", "al", "led", "lation")
_SHORTEST_STEM = 4
_SIGNS = {"#": r"\d+"}


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name[:_LONGEST]))


def _compiled(phrases: Sequence[str]) -> re.Pattern[str]:
    def either(part: str) -> str:
        return "|".join("$" if word == "$" else f"{_SIGNS.get(word, word)} " for word in part.split("|"))

    runs = ("".join(f"(?:{either(part)})" for part in phrase.split()) for phrase in phrases)
    return re.compile(f"(?<![^ ])(?:{'|'.join(runs) or '(?!)'})")


@cache
def _lists() -> dict[str, tuple[re.Pattern[str], re.Pattern[str]]]:
    entries = read(DATA / "names.yaml").items()
    return {sense: (_compiled(each["phrases"]), _compiled(each.get("unless", ()))) for sense, each in entries}


def sign(sense: str, name: str) -> str:
    """The words by which a name has one of the senses in ``names.yaml``, if any. They are the list's own."""
    phrases, unless = _lists()[sense]
    spaced = "".join(f"{word} " for word in words(name))
    match = None if unless.search(spaced) else phrases.search(spaced)
    return re.sub(r"\d+", "N", match[0].strip()) if match else ""


def echoes(name: str, target: str) -> bool:
    """Whether a name has every word of the target's, and is not about another time."""
    needed = [word for word in words(target) if not sign("filler", word)]
    is_telling = any(len(word) > 2 and not sign("vague", word) for word in needed)
    has_all = all(any(_are_akin(word, other) for other in words(name)) for word in needed)
    return is_telling and has_all and not sign("apart", name)


def _are_akin(first: str, second: str) -> bool:
    return not _stems(first).isdisjoint(_stems(second))


def _stems(word: str) -> set[str]:
    cut = (word.removesuffix(ending) for ending in _ENDINGS)
    return {word, *(stem for stem in cut if len(stem) >= _SHORTEST_STEM)}
