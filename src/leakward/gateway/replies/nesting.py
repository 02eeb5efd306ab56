"""Follows a text as it grows, to know whether its end lies in a JSON string."""

import re

_STRUCTURE = re.compile(r'[{}\[\]"]')
_PLAIN = re.compile(r'[^"\\]*+')
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
_FENCE = "```json"
_DEEPEST = 8


class Nesting:
    """A text is JSON if it starts like an object, or like a list of strings or objects. So is a fenced block."""

    __slots__ = ("_brackets", "_escaping", "_inner", "_level", "_listed", "_prose")

    def __init__(self, level: int = 0) -> None:
        self._level = level
        self._prose: str | None = None
        """Its last characters, while the text is prose."""
        self._listed = self._brackets = 0
        self._escaping = False
        self._inner: Nesting | None = None

    @property
    def depth(self) -> int:
        """In how many strings, one within the other."""
        return 1 + self._inner.depth if self._inner else 0

    @property
    def is_open(self) -> bool:
        """JSON has begun, and has not ended."""
        return self._brackets > 0

    def feed(self, text: str) -> None:
        position = 0
        while position < len(text) and self._level < _DEEPEST:
            if self._prose is not None:
                position = self._fence(self._prose, text, position)
            elif self._inner:
                position = self._string(self._inner, text, position)
            elif self._brackets:
                position = self._structure(text, position)
            else:
                position = self._start(text, position)

    def _start(self, text: str, position: int) -> int:
        sign = text[position]
        if sign == "{" or (sign == '"' and self._listed):
            self._brackets, self._listed = self._listed, 0
            return self._structure(text, position)
        if sign == "[":
            self._listed += 1
        elif not (sign.isspace() or (self._listed and sign in "0123456789,.-")):
            self._prose, self._listed = sign, 0
        return position + 1

    def _fence(self, before: str, text: str, position: int) -> int:
        head = before + text[position : position + len(_FENCE)]
        start = head.find(_FENCE)
        start = position - len(before) + start if start >= 0 else text.find(_FENCE, position)
        if _FENCE not in head and start < 0:
            self._prose = (before + text[position:])[1 - len(_FENCE) :]
            return len(text)
        self._prose = None
        return start + len(_FENCE)

    def _structure(self, text: str, position: int) -> int:
        if not (sign := _STRUCTURE.search(text, position)):
            return len(text)
        if sign[0] == '"':
            self._inner = Nesting(self._level + 1)
        else:
            self._brackets += 1 if sign[0] in "{[" else -1
        return sign.end()

    def _string(self, inner: "Nesting", text: str, position: int) -> int:
        sign = text[position]
        if self._escaping:
            self._escaping = False
            inner.feed(_ESCAPED.get(sign, sign))
        elif sign == "\\":
            self._escaping = True
        elif sign == '"':
            self._inner = None
        elif plain := _PLAIN.match(text, position):
            inner.feed(plain[0])
            return plain.end()
        return position + 1
