"""Short, typed stand-ins for values: ``[EMAIL_k3f9a2]``."""

import hmac
import re
from base64 import b32encode
from collections.abc import Iterable, Iterator
from typing import NamedTuple

PATTERN = re.compile(r"\[[A-Z][A-Z0-9_]{0,23}_[a-z2-7]{6,52}\]")
_SHORTEST = 6  # characters of five bits; models miscopy long tokens
_LONGEST_TYPE = 24


class Held(NamedTuple):
    """What a token stands for."""

    value: str
    category: str
    variant: str | None = None


def redaction(category: str) -> str:
    return f"[REDACTED_{_type(category)}]"


def _type(category: str) -> str:
    return (re.sub(r"[^A-Z0-9]+", "_", category.upper()).lstrip("_0123456789") or "DATA")[:_LONGEST_TYPE]


class Tokens:
    """The tokens of one request, or of one conversation. Only these are ever restored."""

    def __init__(self, key: bytes, caller: str = "", earlier: Iterable[tuple[str, Held]] = ()) -> None:
        """The same key, caller and value give the same token."""
        self._key = hmac.digest(key, caller.encode(errors="surrogatepass"), "sha256")
        self._held = dict(earlier)
        self._tokens = {(held.value, held.category): token for token, held in self._held.items()}

    def issue(self, held: Held) -> str:
        if token := self._tokens.get((held.value, held.category)):
            return token
        message = f"{held.category}\0{held.value}".encode(errors="surrogatepass")
        digits = b32encode(hmac.digest(self._key, message, "sha256")).decode().lower().rstrip("=")
        # Of two values with the same first digits, the later gets more of them.
        spellings = (f"[{_type(held.category)}_{digits[:length]}]" for length in range(_SHORTEST, len(digits) + 1, 2))
        token = next(spelling for spelling in spellings if spelling not in self._held)
        self._held[token], self._tokens[held.value, held.category] = held, token
        return token

    def get(self, token: str) -> Held | None:
        return self._held.get(token)

    def __iter__(self) -> Iterator[tuple[str, Held]]:
        return iter(self._held.items())

    def __len__(self) -> int:
        return len(self._held)

    def __repr__(self) -> str:
        return f"<{len(self)} tokens>"
