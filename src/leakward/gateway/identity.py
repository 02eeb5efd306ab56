"""Who sends a call and why: from the config, by the client's credential, or by a header where the config allows."""

from collections.abc import Set
from hashlib import sha256

from leakward.policy.settings import Client, GatewaySettings

SENDER_HEADER, PURPOSE_HEADER = "x-leakward-sender", "x-leakward-purpose"


class UndeclarableError(Exception):
    """A header claims what it may not. The message never quotes it."""


def identify(
    settings: GatewaySettings, key_digest: str, sender: str | None = None, purpose: str | None = None
) -> Client:
    """``sender`` and ``purpose`` are the headers' values. What stays ``None`` is left to the rest of the config."""
    known = settings.clients.get(key_digest, Client())
    return Client(
        sender=_chosen("sender", known.sender, sender, settings.senders),
        purpose=_chosen("purpose", known.purpose, purpose, settings.purposes),
    )


def digest(credential: str) -> str:
    return sha256(credential.encode(errors="surrogatepass")).hexdigest()


def _chosen(what: str, fixed: str | None, declared: str | None, allowed: Set[str]) -> str | None:
    if declared is None or declared == fixed:
        return fixed
    if fixed:
        raise UndeclarableError(f"The config gives this credential its {what}, so a header cannot declare another.")
    if declared not in allowed:
        raise UndeclarableError(f"The header x-leakward-{what} names a {what} that is not in gateway.declare.{what}.")
    return declared
