"""The options that both gateways take."""

from pathlib import Path
from typing import Annotated

from typer import Option

from leakward.cli.options import Configs

__all__ = ["Configs", "DryRun", "EvidenceFile", "Grace", "Host", "RecipientName", "SigningKeyFile", "VaultUrl"]

RecipientName = Annotated[
    str | None, Option("--recipient", metavar="VENDOR", help="Who gets the calls: a vendor's id, or a host.")
]
EvidenceFile = Annotated[
    Path | None, Option("--evidence", metavar="FILE", help="Record each decision in this hash-chained log.")
]
SigningKeyFile = Annotated[
    Path | None, Option("--sign", metavar="KEYFILE", help="Sign the evidence with this Ed25519 private key.")
]
VaultUrl = Annotated[
    str | None,
    Option(
        "--vault",
        metavar="URL",
        envvar="LEAKWARD_VAULT",
        help="Share conversations' tokens through Redis: redis://, rediss:// or unix://.  [default: memory]",
    ),
]
Host = Annotated[str, Option("--host", metavar="ADDRESS", help="Listen on this address.")]
Grace = Annotated[
    float, Option("--grace", min=0, metavar="SECONDS", help="How long HTTP calls may go on after SIGTERM or Ctrl-C.")
]
DryRun = Annotated[bool, Option("--dry-run", help="Only report: rewrite nothing and block nothing.")]
