"""Short, typed stand-ins for values: ``[EMAIL_k3f9a2]``."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

PATTERN = re.compile(r"\[[A-Z][A-Z0-9_]{0,23}_[a-z2-7]{6,52}\]")
_SHORTEST = 6  # characters of five bits; models miscopy long tokens
_LONGEST_TYPE = 24
_DIGITS = bytes(b"abcdefghijklmnopqrstuvwxyz234567"[byte % 32] for byte in range(256))


class Held(NamedTuple):
    """What a token stands for."""

    value: str
    category: str
    variant: str | None = None


def redaction(category: str) -> str:
    return f"[REDACTED_{_type(category)}]"


@lru_cache(maxsize=512)
def _type(category: str) -> str:
    return (re.sub(r"[^A-Z0-9]+", "_", category.upper()).lstrip("_0123456789") or "DATA")[:_LONGEST_TYPE]


def _keyed(key: bytes, text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), key=key, digest_size=52).digest()


class Tokens:
    """The tokens of one request, or of one conversation. Only these are ever restored."""

    def __init__(self, key: bytes, caller: str = "", earlier: Iterable[tuple[str, Held]] = ()) -> None:
        """The same key, caller and value give the same token."""
        self._key = _keyed(blake2b(key).digest(), caller)
        self._held = dict(earlier)
        self._tokens = {(held.value, held.category): token for token, held in self._held.items()}

    def issue(self, held: Held) -> str:
        if known := self._tokens.get((held.value, held.category)):
            return known
        digits = _keyed(self._key, f"{held.category}\0{held.value}").translate(_DIGITS).decode()
        for length in range(_SHORTEST, len(digits) + 1, 2):  # of two values that start alike, the later gets more
            if (token := f"[{_type(held.category)}_{digits[:length]}]") not in self._held:
                break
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
