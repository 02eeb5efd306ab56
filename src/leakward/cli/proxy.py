"""``leakward proxy``."""

import os
import re
from pathlib import Path
from string import Template
from typing import Annotated

from typer import Argument, Exit, Option

from leakward.cli.gateway_options import (
    Configs,
    DryRun,
    EvidenceFile,
    Grace,
    Host,
    RecipientName,
    SigningKeyFile,
    VaultUrl,
)
from leakward.cli.output import say
from leakward.model.errors import InputError


def proxy(
    command: Annotated[list[str] | None, Argument(metavar="[-- SERVER...]", help="The server's command.")] = None,
    url: Annotated[str | None, Option(metavar="URL", help="A server over Streamable HTTP, instead.")] = None,
    header: Annotated[
        list[str] | None,
        Option(metavar="'NAME: VALUE'", help="Send this to --url. ${VARIABLE} is filled in. Repeatable."),
    ] = None,
    port: Annotated[
        int | None,
        Option(min=0, max=65535, metavar="N", help="With --url: serve HTTP on this port, not standard input."),
    ] = None,
    host: Host = "127.0.0.1",
    config: Configs = None,
    recipient: RecipientName = None,
    result_recipient: Annotated[
        str, Option(metavar="VENDOR", help="Who gets the results: the model's vendor, or its host.")
    ] = "generic",
    dry_run: DryRun = False,
    evidence: EvidenceFile = None,
    sign: SigningKeyFile = None,
    vault: VaultUrl = None,
    grace: Grace = 25,
) -> None:
    """Stand between an agent and an MCP server, and enforce the policy on calls and their results."""
    import asyncio

    from leakward.gateway.mcp.bridge import Bridge
    from leakward.gateway.mcp.child import Child
    from leakward.gateway.mcp.mediator import Parties
    from leakward.gateway.mcp.streamable import Endpoint
    from leakward.gateway.opening import open_gateway
    from leakward.gateway.serving.services import Services
    from leakward.inspection.recipients import recipient_named

    if bool(command) == bool(url):
        raise InputError("name one server: a command after --, or an address with --url.")
    if not url and (header or port is not None):
        raise InputError("--header and --port need --url.")
    endpoint = Endpoint(url, os.environ, dict(map(_header, header or ()))) if url else None
    gateway = open_gateway(Path.cwd(), config or (), dry_run=dry_run, evidence=evidence, signing_key=sign, vault=vault)
    policy = gateway.guard.policy
    if endpoint and not recipient:
        server = policy.directory.recipient(endpoint.host)
    else:
        server = recipient_named(policy, recipient or "generic")
    parties = Parties(server, endpoint.host if endpoint else "", recipient_named(policy, result_recipient))
    for notice in gateway.notices:
        say(notice)
    if endpoint and port is not None:
        from leakward.gateway.mcp.relay import Relay
        from leakward.gateway.serving.server import serve

        serve(Relay(gateway, endpoint, parties, say), host, port, grace)
        return
    from leakward.gateway.mcp.remote import Remote

    bridge = Bridge(Services(gateway, "mcp", say), parties, Remote(endpoint) if endpoint else Child(command or ()))
    raise Exit(asyncio.run(bridge.run()))


def _header(text: str) -> tuple[str, str]:
    """It may hold a credential, so no error quotes it."""
    name, _, value = text.partition(":")
    try:
        value = re.sub(r"\$\{\w+\}", lambda found: Template(found[0]).substitute(os.environ), value).strip()
    except (KeyError, ValueError):
        raise InputError("a --header names a variable that is not set.") from None
    if not re.fullmatch(r"[A-Za-z0-9_-]+", name) or not value or not value.isprintable():
        raise InputError("a --header is written as 'Name: value'.")
    return name.lower(), value
