"""What every vault does, and within which limits."""

import json
from dataclasses import dataclass
from typing import Protocol

from leakward.gateway.tokens import PATTERN, Held, Tokens

_BLOCK = 128


class VaultError(Exception):
    """The vault cannot be used just now. The message holds no value and no password."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """Past a limit the oldest goes. A token that is forgotten stays a token."""

    entries: int = 10_000
    """Of one conversation. So for ``size``, in bytes."""
    size: int = 2 << 20
    conversations: int = 50_000
    total_size: int = 64 << 20
    lifetime: float = 24 * 3600
    """Seconds since a conversation was last loaded or saved."""


class Vault(Protocol):
    async def load(self, caller: str, conversation: str) -> list[tuple[str, Held]]:
        """Oldest first. Nothing for another caller's conversation."""

    async def save(self, caller: str, conversation: str, tokens: Tokens) -> None:
        """Adds to what the conversation has. A token keeps the value that it was first saved with."""

    async def close(self) -> None: ...


def scope(caller: str, conversation: str) -> bytes:
    return json.dumps([caller, conversation]).encode()


def padded(size: int) -> int:
    """A shared store sees sizes, and an exact one would tell a card from a CVV."""
    return size + -size % _BLOCK


def size_of(token: str, held: Held) -> int:
    return padded(len(token) + len(held.value.encode(errors="surrogatepass")))


def storable(tokens: Tokens, limits: Limits) -> list[tuple[str, Held]]:
    """The newest that fit, or those that were dropped would come back as new ones. A redaction is never kept."""
    newest: list[tuple[str, Held]] = []
    room = limits.size
    for token, held in reversed(list(tokens)):
        if not PATTERN.fullmatch(token) or (size := size_of(token, held)) > limits.size:
            continue
        if size > room or len(newest) == limits.entries:
            break
        newest.append((token, held))
        room -= size
    return newest[::-1]
