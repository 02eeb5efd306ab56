"""Where words begin and end, in any script."""

import re
import unicodedata

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
"""Scripts that put no space between words: Thai, Lao, Burmese, Khmer, kana and Han."""
_UNSPACED = re.compile(f"[{UNSPACED}]")


def in_word(char: str) -> bool:
    return char.isalnum() or unicodedata.category(char).startswith("M")


def splits_word(text: str, place: int) -> bool:
    return 0 < place < len(text) and all(in_word(c) and not _UNSPACED.match(c) for c in text[place - 1 : place + 1])
