"""A vault that replicas share. Redis sees no value, token, caller or conversation id."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from math import ceil
from typing import Any
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from leakward.gateway.tokens import Held, Tokens
from leakward.gateway.vault.interface import Limits, VaultError, storable
from leakward.gateway.vault.sealing import Seal, derived, vault_key
from leakward.model.errors import InputError

PATIENCE = 2.0  # seconds for a whole load or save, with connecting
_CONNECTIONS = 16
# The library's own messages are never passed on: Redis quotes a command that it does not know, password and all.
_CAUSES: dict[type[Exception] | tuple[type[Exception], ...], str] = {
    exceptions.AuthenticationError: "refused the user or the password. Check the vault's URL",
    exceptions.NoPermissionError: "does not let this user run the vault's commands. Check its ACL",
    exceptions.OutOfMemoryError: "is out of memory. Raise its maxmemory, or let it evict keys",
    exceptions.ReadOnlyError: "is a read-only replica. Give the primary's URL",
    exceptions.BusyLoadingError: "is still loading its data",
    (TimeoutError, exceptions.TimeoutError): "did not answer in time",
    (OSError, exceptions.ConnectionError): "cannot be reached. Check that it runs, and the URL's address and TLS",
    exceptions.RedisError: "refused a command. The vault needs Redis 5 or later with scripts, and no cluster",
}


class RedisVault:
    """Belongs to one event loop. It connects when it is first used, and again after a failure."""

    def __init__(self, url: str, key: bytes, limits: Limits | None = None, patience: float = PATIENCE) -> None:
        self._key, self._limits, self._patience = vault_key(key), limits or Limits(), patience
        self._prefix = f"leakward:{derived(self._key, b'prefix')[:4].hex()}:"
        self._pool, self._place = _pool(url)
        script = files(__package__).joinpath("use.lua").read_text(encoding="utf-8")
        self._script = Redis(connection_pool=self._pool).register_script(script)

    async def load(self, caller: str, conversation: str) -> list[tuple[str, Held]]:
        seal = Seal(self._key, caller, conversation)
        entries = await self._use(seal, "load")
        opened = [pair for entry in entries if (pair := seal.opened(entry))]
        if len(opened) < len(entries):
            raise VaultError(f"Redis at {self._place} holds an altered entry for this conversation. Start a new one.")
        return opened

    async def save(self, caller: str, conversation: str, tokens: Tokens) -> None:
        if entries := storable(tokens, self._limits):
            seal = Seal(self._key, caller, conversation)
            await self._use(seal, "save", [seal.closed(*entry) for entry in entries])

    async def close(self) -> None:
        with suppress(exceptions.RedisError, OSError):
            async with asyncio.timeout(self._patience):
                await self._pool.disconnect()

    async def _use(self, seal: Seal, job: str, entries: Sequence[bytes] = ()) -> list[bytes]:
        limits = self._limits
        keys = [self._prefix + name for name in (seal.name, "by-age", "sizes")]
        bounds = ceil(limits.lifetime * 1000), limits.entries, limits.size, limits.conversations, limits.total_size
        try:
            async with asyncio.timeout(self._patience):
                return list(await self._script(keys, [job, *bounds, *entries]))
        except (exceptions.RedisError, OSError) as error:
            cause = next(cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
        raise VaultError(f"Redis at {self._place} {cause}.")


def _pool(url: str) -> tuple[BlockingConnectionPool, str]:
    """With a name for the server that holds no password."""
    try:
        parts = urlsplit(url)
        unix = parts.scheme == "unix"
        # The library would pass over these, and use localhost or database 0.
        whole = parts.path and not parts.hostname if unix else parts.hostname and re.fullmatch(r"/?\d*", parts.path)
        if not whole or parts.fragment or "@" in parts.query:
            raise ValueError
        options: dict[str, Any] = {
            "max_connections": _CONNECTIONS,
            "retry": Retry(NoBackoff(), 1),  # an idle connection may have been dropped; a save can be repeated
            "retry_on_error": [exceptions.ConnectionError],
            **({"ssl_check_hostname": True} if parts.scheme == "rediss" else {}),
            **parse_url(url),
            "decode_responses": False,
        }
        pool = BlockingConnectionPool(**options)
        pool.connection_class(**pool.connection_kwargs)  # finds an unknown option now, without connecting
    except (ValueError, TypeError, exceptions.RedisError):
        raise InputError(
            "the vault's URL cannot be read, or has an unknown option. Write it as redis://USER:PASSWORD@HOST:PORT/DB "
            "or unix:///PATH, and percent-encode signs in the password."
        ) from None
    return pool, parts.path if unix else parts.netloc.rpartition("@")[2]
