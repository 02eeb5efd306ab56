"""``leakward llm-proxy``."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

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


def llm_proxy(
    upstream: Annotated[str, Option(metavar="URL", help="The provider's API, such as https://api.openai.com.")],
    host: Host = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="Listen on this port; 0 picks one.")] = 8788,
    config: Configs = None,
    recipient: RecipientName = None,
    dry_run: DryRun = False,
    inspect_responses: Annotated[
        bool, Option("--inspect-responses", help="Judge what the model writes too, as data going to 'local'.")
    ] = False,
    evidence: EvidenceFile = None,
    sign: SigningKeyFile = None,
    vault: VaultUrl = None,
    grace: Grace = 25,
) -> None:
    """Stand between an application and its model provider, and enforce the policy on every call."""
    from leakward.gateway.llm.relay import Relay
    from leakward.gateway.llm.upstream import Upstream
    from leakward.gateway.opening import open_gateway
    from leakward.gateway.serving.server import serve
    from leakward.inspection.recipients import recipient_named

    provider = Upstream(upstream, os.environ)
    gateway = open_gateway(Path.cwd(), config or (), dry_run=dry_run, evidence=evidence, signing_key=sign, vault=vault)
    policy = gateway.guard.policy
    receiver = recipient_named(policy, recipient) if recipient else policy.directory.recipient(provider.host)
    for notice in gateway.notices:
        say(notice)
    if not (recipient or receiver.known):
        say(f"{provider.host} is no known vendor's host. If it relays to one, name that with --recipient.")
    serve(Relay(gateway, provider, receiver, say, inspect_responses), host, port, grace)
