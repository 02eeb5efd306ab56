"""``leakward explain``."""

import sys
from typing import Annotated

from typer import Argument

from leakward.cli.options import FormatChoice, OutputFile, chosen_format
from leakward.cli.output import deliver, terminal
from leakward.model.errors import InputError, nearest
from leakward.reports import Format


def explain(
    kind: Annotated[str, Argument(help="As a report names it. Without one, all are listed.")] = "",
    format: FormatChoice = None,
    output: OutputFile = None,
) -> None:
    """Say what a kind of finding means, and how to fix it."""
    from leakward.catalog.learning import dataset_kinds, kinds
    from leakward.policy.findings import WHY
    from leakward.reports import kinds as shown

    chosen = chosen_format(format, False, output)
    if chosen not in (Format.TEXT, Format.MD):
        raise InputError(f"an explanation cannot be given as {chosen}. Use text or md.")
    brief = {**WHY, **{name: f"{entry['why']} {entry['fix']}" for name, entry in dataset_kinds().items()}}
    meanings = {**brief, **{name: entry.title for name, entry in kinds().items()}}
    if kind and kind not in meanings:
        raise InputError(f"there is no kind of finding called '{kind}'. {nearest(kind, meanings)}")
    style = {} if output else terminal(sys.stdout)
    if kind in kinds():
        text = (
            shown.one_as_markdown(kinds()[kind]) if chosen is Format.MD else shown.one_as_text(kinds()[kind], **style)
        )
    elif chosen is Format.MD:
        text = f"## {kind}\n\n{brief[kind]}\n" if kind else shown.manual(list(kinds().values()))
    else:
        text = shown.list_as_text({kind: brief[kind]} if kind else meanings, **style)
    deliver(text, output, chosen)
