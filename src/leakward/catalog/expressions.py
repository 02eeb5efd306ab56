"""Users' regular expressions, run by RE2 so that no pattern and no text can make them slow.

RE2 is given bytes. Its Python wrapper would encode the whole of a ``str`` again for each call.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

LONGEST_VALUE = 1024  # bytes of UTF-8
# One search is linear, but may read far past the match that it returns. A window keeps a series of them linear too.
_WINDOW = 4 * LONGEST_VALUE
# A value does not start or stop within a run of ASCII letters and digits. RE2 has no lookaround to say so.
_START, _END = r"(?:\b|^|[^A-Za-z0-9])", r"(?:\b|$|[^A-Za-z0-9])"
_TOKEN = re.compile(
    r"(\^|\$|\\[Az])|\\Q.*?(?:\\E|\Z)|\\[pP]\{\^|\\.|\[\^?+\]?+(?:\[:\^?\w+:\]|\\.|[^]])*+\]?", re.DOTALL
)


class Expression:
    """Raises ``ValueError``, with RE2's reason, for a pattern that is not valid."""

    def __init__(self, pattern: str) -> None:
        _compile(pattern)  # by itself, or `a)(b` would pass
        # A pattern describes a value, wherever it stands. With anchors it would miss each one in a sentence.
        bare = _TOKEN.sub(lambda token: "" if token[1] else token[0], pattern)
        self._whole = _compile(bare)
        self._leading = _compile(f"({bare}){_END}")
        self._within = _compile(f"{_START}({bare}){_END}")

    def fits(self, value: str) -> bool:
        return self._whole.fullmatch(_encoded(value)) is not None

    def end_from(self, text: str, start: int) -> int | None:
        """Where the value that starts at ``start`` ends."""
        data = _encoded(text[start : start + LONGEST_VALUE + 1])
        match = self._leading.match(data)
        return start + _length(data[: match.end(1)]) if match and match.end(1) else None

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        data = _encoded(text)
        done = offset = 0  # the same place, in bytes and in characters
        for start, end in self._byte_spans(data):
            first = offset + _length(data[done:start])
            done, offset = end, first + _length(data[start:end])
            if offset > first:
                yield first, offset

    def _byte_spans(self, data: bytes) -> Iterator[tuple[int, int]]:
        position = 0
        while position < len(data):
            limit = position + _WINDOW
            # What starts after this may be cut short by the window, and is left to the next.
            sure = limit - LONGEST_VALUE - 4 if limit < len(data) else len(data)
            match = self._within.search(data, position, limit)
            if match is None or match.start() >= sure:
                position = sure
                continue
            start, end = match.span(1)
            yield start, end
            position = max(end, position + 1)


@lru_cache(maxsize=1024)
def expression(pattern: str) -> Expression:
    return Expression(pattern)


def any_of(wildcards: Iterable[str]) -> str:
    """A pattern for texts in which ``*`` stands for anything, in any letter case."""
    literals = ([re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", part) for part in text.split("*")] for text in wildcards)
    return "(?is)" + "|".join(".*".join(parts) for parts in literals)


def _compile(pattern: str) -> Any:
    import re2  # type: ignore[import-untyped]

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(_encoded(pattern), options)
    except re2.error as error:
        reason = error.args[0]
        raise ValueError(reason.decode(errors="replace") if isinstance(reason, bytes) else reason) from None


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")  # a lone surrogate becomes one character


def _length(data: bytes) -> int:
    return len(data.decode("utf-8", "ignore"))
