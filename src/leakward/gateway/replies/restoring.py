"""Puts values back in place of tokens, in a text that may come in pieces."""

import json
from bisect import bisect_left
from typing import Any

from leakward.gateway.guard.shapes import Path, Shape
from leakward.gateway.replies.nesting import Nesting
from leakward.gateway.tokens import PATTERN, Tokens
from leakward.payloads import ITEM


class Restorer:
    """Of one reply."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._sorted = sorted(token for token, _ in tokens)

    def could_begin(self, text: str) -> bool:
        place = bisect_left(self._sorted, text)
        return place < len(self._sorted) and self._sorted[place] != text and self._sorted[place].startswith(text)

    def text(self, text: str, nesting: Nesting | None = None) -> str:
        """Within a JSON string a value is escaped. ``nesting`` has followed what came before, and follows this."""
        if nesting is None and "[" not in text:
            return text
        result: list[str] = []
        nesting, position = nesting or Nesting(), 0
        for match in PATTERN.finditer(text):
            if held := self._tokens.get(match[0]):
                nesting.feed(text[position : match.end()])
                value = held.value
                for _ in range(nesting.depth):
                    value = json.dumps(value, ensure_ascii=False)[1:-1]
                result += text[position : match.start()], value
                position = match.end()
        nesting.feed(text[position:])
        return "".join((*result, text[position:])) if result else text

    def node(self, node: Any, shape: Shape, path: Path = ()) -> Any:
        """A copy of parsed JSON."""
        if shape.leaves_alone(node, path):
            return node
        if isinstance(node, dict):
            return {self.text(key): self.node(value, shape, (*path, key)) for key, value in node.items()}
        if isinstance(node, list):
            return [self.node(item, shape, (*path, ITEM)) for item in node]
        return self.text(node) if isinstance(node, str) else node


class GrowingText:
    """Holds back only what could still become one of the reply's tokens."""

    def __init__(self, restorer: Restorer) -> None:
        self._restorer, self._nesting, self._held = restorer, Nesting(), ""

    def feed(self, piece: str) -> str:
        text, self._held = self._held + piece, ""
        if (start := text.rfind("[")) >= 0 and self._restorer.could_begin(text[start:]):
            text, self._held = text[:start], text[start:]
        return self._restorer.text(text, self._nesting)

    def close(self) -> str:
        held, self._held = self._held, ""
        return held
