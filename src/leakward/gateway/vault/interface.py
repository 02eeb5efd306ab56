"""What every vault does, and within which limits."""

import json
from dataclasses import dataclass
from typing import Protocol

from leakward.gateway.tokens import PATTERN, Held, Tokens


class VaultError(Exception):
    """The vault cannot be used just now. The message holds no value and no password."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """Past a limit the oldest goes. A token that is forgotten stays a token."""

    entries: int = 10_000
    """Of one conversation. So for ``size``, in bytes."""
    size: int = 1 << 20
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


def storable(tokens: Tokens) -> list[tuple[str, Held]]:
    """Only tokens: a redaction is never undone."""
    return [(token, held) for token, held in tokens if PATTERN.fullmatch(token)]
