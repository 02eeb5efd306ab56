"""A vault for one process."""

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from threading import Lock

from leakward.gateway.tokens import Held, Tokens
from leakward.gateway.vault.interface import Limits, scope, size_of, storable


@dataclass(slots=True, repr=False)
class _Conversation:
    held: OrderedDict[str, Held] = field(default_factory=OrderedDict)
    size: int = 0
    used: float = 0


class MemoryVault:
    """May be shared by threads and event loops."""

    def __init__(self, limits: Limits | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        self._limits, self._clock = limits or Limits(), clock
        self._conversations: OrderedDict[bytes, _Conversation] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    async def load(self, caller: str, conversation: str) -> list[tuple[str, Held]]:
        name = sha256(scope(caller, conversation)).digest()
        with self._lock:
            self._forget()
            return list(self._use(name).held.items()) if name in self._conversations else []

    async def save(self, caller: str, conversation: str, tokens: Tokens) -> None:
        name, limits = sha256(scope(caller, conversation)).digest(), self._limits
        entries = storable(tokens, limits)
        with self._lock:
            self._forget()
            if not entries and name not in self._conversations:
                return
            kept = self._use(name)
            before = kept.size
            for token, held in entries:
                if token not in kept.held:
                    kept.held[token] = held
                    kept.size += size_of(token, held)
            while len(kept.held) > limits.entries or kept.size > limits.size:
                kept.size -= size_of(*kept.held.popitem(last=False))
            self._size += kept.size - before
            self._forget()

    async def close(self) -> None:
        with self._lock:
            self._conversations.clear()
            self._size = 0

    def _use(self, name: bytes) -> _Conversation:
        kept = self._conversations.setdefault(name, _Conversation())
        kept.used = self._clock()
        self._conversations.move_to_end(name)
        return kept

    def _forget(self) -> None:
        limits, kept = self._limits, self._conversations
        expired = self._clock() - limits.lifetime
        while kept and (
            len(kept) > limits.conversations
            or self._size > limits.total_size
            or next(iter(kept.values())).used <= expired
        ):
            self._size -= kept.popitem(last=False)[1].size
