"""Merges the ``gateway`` sections of the config files."""

import re
from collections.abc import Sequence
from dataclasses import replace

from leakward.policy.document import Document
from leakward.policy.schema import GatewaySection
from leakward.policy.settings import Client, GatewaySettings


def gateway_settings(sections: Sequence[tuple[Document, GatewaySection]]) -> GatewaySettings:
    settings = GatewaySettings()
    for document, section in sections:
        if section.uninspected:
            settings = replace(settings, blocks_uninspected=section.uninspected == "block")
        if section.max_body_mib:
            settings = replace(settings, max_body=section.max_body_mib << 20)
        settings = replace(
            settings,
            clients={**settings.clients, **_clients(document, section)},
            senders=settings.senders | _declared(document, "sender", section.declare.sender),
            purposes=settings.purposes | _declared(document, "purpose", section.declare.purpose),
        )
    return settings


def _clients(document: Document, section: GatewaySection) -> dict[str, Client]:
    clients = {}
    for index, entry in enumerate(section.clients):
        place, digest = ("gateway", "clients", index, "key_sha256"), entry.key_sha256.lower()
        if not re.fullmatch("[0-9a-f]{64}", digest):  # it may be the key itself, so it is not quoted
            document.fail(place, "'key_sha256' must be 64 hex digits, as from: printf %s \"$KEY\" | sha256sum")
        if digest in clients:
            document.fail(place, "this key is listed twice.")
        clients[digest] = Client(sender=entry.sender, purpose=entry.purpose)
    return clients


def _declared(document: Document, key: str, words: Sequence[str]) -> frozenset[str]:
    if "*" in words:
        document.fail(["gateway", "declare", key], f"list each {key} that a header may declare; '*' is not allowed.")
    return frozenset(words)
