"""The options that both gateways take."""

from pathlib import Path
from typing import Annotated

from typer import Option

from leakward.cli.options import Configs

__all__ = ["Configs", "DryRun", "EvidenceFile", "RecipientName", "SigningKeyFile", "VaultUrl"]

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
DryRun = Annotated[bool, Option("--dry-run", help="Only report: rewrite nothing and block nothing.")]
