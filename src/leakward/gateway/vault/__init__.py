"""Keeps the tokens of a conversation whose earlier turns are not in the request."""

from leakward.gateway.vault.interface import Limits, Vault, VaultError
from leakward.gateway.vault.memory import MemoryVault

__all__ = ["Limits", "MemoryVault", "Vault", "VaultError"]
