"""``leakward evidence``."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from leakward.cli.output import FAILED, INCOMPLETE, deliver, say
from leakward.model.errors import InputError
from leakward.reports import Format, printable

if TYPE_CHECKING:
    from leakward.gateway.evidence.verifying import Audit


def evidence(
    file: Annotated[Path, Argument(metavar="FILE", help="The log, with its checkpoint FILE.head beside it.")],
    expect: Annotated[
        str | None, Option(metavar="HASH", help="The log must hold the entry with this hash, noted earlier.")
    ] = None,
    key: Annotated[Path | None, Option(metavar="FILE", help="Check every signature with this public key.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
    new_key: Annotated[
        bool, Option("--new-key", help="Check nothing: write a signing key to FILE, and its public key to FILE.pub.")
    ] = False,
) -> None:
    """Check that a gateway's evidence log is whole, and name the first entry that is not."""
    from leakward.gateway.evidence.keys import read_public_key, write_key_pair
    from leakward.gateway.evidence.verifying import verify

    if new_key:
        say(f"wrote {file}, for --sign, and {write_key_pair(file)}, for --key.")
        return
    if expect is not None and not re.fullmatch("[0-9a-fA-F]{64}", expect):
        raise InputError("--expect takes an entry's hash: 64 hex digits, as this command prints after 'head'.")
    audit = verify(file, read_public_key(key) if key else None, expect and expect.lower())
    verdict = "fail" if audit.fault else "pass" if audit.entries else "incomplete"
    if as_json:
        deliver(json.dumps(_document(audit, verdict, key is not None), indent=2), None, Format.JSON)
    else:
        deliver("\n".join(map(printable, _lines(file, audit, key is not None))), None)
    raise Exit({"fail": FAILED, "incomplete": INCOMPLETE}.get(verdict, 0))


def _lines(file: Path, audit: "Audit", signed: bool) -> list[str]:
    if audit.fault:
        return [f"{file}: BROKEN: {audit.fault.detail}"]
    if not audit.entries:
        return [f"{file}: has no entries, so it shows nothing.", *audit.notes]
    outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(audit.outcomes.items()))
    count = f"{audit.entries:,} {'entry' if audit.entries == 1 else 'entries'}{f' ({outcomes})' if outcomes else ''}"
    signature = f", signed with the key {audit.key}" if signed else ""
    return [f"{file}: intact, {count}{signature}.", f"head {audit.head}", *audit.notes]


def _document(audit: "Audit", verdict: str, signed: bool) -> dict[str, object]:
    return {
        "format": 1,
        "verdict": verdict,
        "entries": audit.entries,
        "head": audit.head if audit.entries else None,
        "key": audit.key,
        "signatures_checked": signed,
        "outcomes": dict(audit.outcomes),
        "fault": audit.fault._asdict() if audit.fault else None,
        "notes": audit.notes,
    }
