"""Puts a gateway together from the config, the lock, the environment and the options."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from leakward.catalog.vendors import Recipient, Vendor
from leakward.gateway.evidence import EvidenceError, EvidenceLog
from leakward.gateway.evidence.keys import read_signing_key
from leakward.gateway.guard import Guard
from leakward.gateway.vault import MemoryVault, Vault
from leakward.gateway.verdict import Verdict
from leakward.model.errors import InputError, missing_extra
from leakward.model.terms import Zone
from leakward.policy.project import open_project
from leakward.policy.rules import LOCAL
from leakward.policy.settings import Policy

KEY_VARIABLE = "LEAKWARD_TOKEN_KEY"
_SHORTEST_KEY = 32
_KEY_ADVICE = "Make one with: openssl rand -hex 32"
_REDIS_SCHEMES = ("redis://", "rediss://", "unix://")


@dataclass(frozen=True, slots=True)
class Gateway:
    guard: Guard
    vault: Vault
    evidence: EvidenceLog | None = None
    notices: tuple[str, ...] = ()
    """For the operator, at the start."""

    def record(self, verdict: Verdict, *, face: str, operation: str, direction: str = "request") -> None:
        """Before anything is sent. On ``EvidenceError`` nothing may be."""
        if self.evidence:
            self.evidence.append(verdict, face=face, operation=operation, direction=direction)

    async def close(self) -> None:
        await self.vault.close()


def open_gateway(
    start: Path,
    configs: Iterable[Path] = (),
    *,
    dry_run: bool = False,
    evidence: Path | None = None,
    signing_key: Path | None = None,
    vault: str | None = None,
) -> Gateway:
    project, key = open_project(start, configs), _token_key()
    notices = list(project.policy.notices)
    if key is None:
        notices.append(f"{KEY_VARIABLE} is not set, so tokens will differ after a restart and between replicas.")
    if dry_run:
        notices.append("This is a dry run: nothing is rewritten or blocked, and values leave as they are.")
    guard, store = Guard(project.policy, project.lock, key, dry_run), _vault(vault, key)
    return Gateway(guard, store, _evidence(evidence, signing_key, project.policy), tuple(notices))


def application(policy: Policy) -> Recipient:
    """The recipient of a model's reply."""
    return Recipient(Vendor(id=LOCAL, zone=Zone.LOCAL, country=policy.home_country))


def _token_key() -> bytes | None:
    key = os.environ.get(KEY_VARIABLE)
    if key is None:
        return None
    key = key.strip()  # one replica may read it from a file that ends in a line break
    if len(key) < _SHORTEST_KEY:
        raise InputError(f"{KEY_VARIABLE} must have at least {_SHORTEST_KEY} characters. {_KEY_ADVICE}")
    return os.fsencode(key)


def _vault(url: str | None, key: bytes | None) -> Vault:
    if url is None or url == "memory":
        return MemoryVault()
    if not url.startswith(_REDIS_SCHEMES):
        raise InputError("the vault must be 'memory', or a URL that starts with redis://, rediss:// or unix://.")
    if key is None:
        raise InputError(f"a Redis vault needs {KEY_VARIABLE}, the same for every replica. {_KEY_ADVICE}")
    try:
        from leakward.gateway.vault.redis import RedisVault
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != "redis":
            raise
        raise missing_extra("a Redis vault", "redis") from None
    return RedisVault(url, key)


def _evidence(path: Path | None, signing_key: Path | None, policy: Policy) -> EvidenceLog | None:
    if path is None:
        if signing_key:
            raise InputError("a signing key is given, but no evidence file to sign. Add --evidence FILE.")
        return None
    try:
        return EvidenceLog(path, read_signing_key(signing_key) if signing_key else None, policy.detection)
    except EvidenceError as error:
        raise InputError(str(error)) from None
