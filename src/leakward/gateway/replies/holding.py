"""Holds a streamed text back until enough follows it to be judged."""

import re
from collections.abc import Callable

from leakward.gateway.replies.nesting import Nesting

LOOKAHEAD = 160  # characters; more than a value that has spaces in it, or a label that follows its value
CONTEXT = 8000  # characters before, for labels and the headers of tables
_STRIDE = 80

_LAST_BREAK = re.compile(r".*[\s\u3001\u3002\uff0c]", re.DOTALL)

Judge = Callable[[str, int, int], tuple[str, int]]
"""``Screening.passage``, for one field."""


class HeldText:
    """JSON is held until it is whole, and so are a block in PEM and a word of any length."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self._nesting = judge, Nesting()
        self._context = ""
        self._pieces: list[str] = []
        self.size, self._due = 0, LOOKAHEAD + _STRIDE

    def feed(self, piece: str) -> str:
        was_open = self._nesting.is_open
        self._nesting.feed(piece)
        self._pieces.append(piece)
        self.size += len(piece)
        if self._nesting.is_open or (self.size < self._due and not was_open):
            return ""
        text = "".join(self._pieces)
        if was_open and text.endswith(("}", "]")):
            return self._release(text, len(text))
        end = len(text) - LOOKAHEAD
        if (block := text.rfind("-----BEGIN")) > text.rfind("-----END", 0, max(end, 0)):
            end = min(end, block)
        last = _LAST_BREAK.match(text, 0, max(end, 0))
        return self._release(text, last.end() if last else 0)

    def pause(self) -> str:
        """The model has turned to something else."""
        return "" if self._nesting.is_open else self.close()

    def close(self) -> str:
        return self._release("".join(self._pieces), self.size)

    def _release(self, text: str, end: int) -> str:
        released, start = "", len(self._context)
        if end:
            released, stop = self._judge(self._context + text, start, start + end)
            end = stop - start
            self._context = (self._context + text[:end])[-CONTEXT:]
        self._pieces, self.size = [text[end:]], len(text) - end
        self._due = max(self.size + max(_STRIDE, self.size // 4), LOOKAHEAD + _STRIDE)
        return released
