"""What each kind of finding means, for ``leakward explain``, ``--explain`` and the manual."""

from collections.abc import Iterator, Mapping, Sequence

from leakward.catalog.learning import Kind, preamble
from leakward.reports.terminal import Line, Span, column, draw


def example_lines(kind: Kind, indent: int) -> Iterator[Line]:
    for title, code in (("Before:", kind.before), ("After:", kind.after)):
        yield Line([Span(title, "bold")], indent=indent)
        yield from (Line([Span(row, whole=True)], indent=indent + 2, hang=4) for row in code.splitlines())


def example_markdown(kind: Kind) -> str:
    return f"```python\n# Before\n{kind.before}\n# After\n{kind.after}```"


def one_as_text(kind: Kind, *, color: bool = False, width: int | None = None) -> str:
    paragraphs = [kind.why, *([f"Severity: {kind.lower}"] if kind.lower else []), f"Fix: {kind.fix}"]
    lines = [Line([Span(f"{kind.name} ({kind.severity}):", "bold"), Span(kind.title)]), Line()]
    lines += [line for paragraph in paragraphs for line in (Line([Span(paragraph)], hang=0), Line())]
    return draw([*lines, *example_lines(kind, 0)], color=color, width=width)


def list_as_text(meanings: Mapping[str, str], *, color: bool = False, width: int | None = None) -> str:
    pad = max(column(meanings), *(len(name) + 1 for name in meanings))
    lines = [Line([Span(name, "bold", pad=pad), Span(meaning)], hang=pad + 1) for name, meaning in meanings.items()]
    return draw(lines, color=color, width=width)


def one_as_markdown(kind: Kind) -> str:
    severity = f"Severity: {kind.severity}. {kind.lower}".strip()
    return f"## {kind.name}\n\n**{kind.title}.** {kind.why}\n\n{kind.fix}\n\n{severity}\n\n{example_markdown(kind)}\n"


def manual(kinds: Sequence[Kind]) -> str:
    rows = "".join(f"| [`{kind.name}`](#{kind.name}) | {kind.severity} | {kind.title} |\n" for kind in kinds)
    return (
        "# Pipeline rules\n\n"
        "This page is the output of `leakward explain --format md`.\n\n"
        f"| Kind | At most | Meaning |\n|---|---|---|\n{rows}\n"
        f"Each example starts with this:\n\n```python\n{preamble()}```\n\n"
    ) + "\n".join(map(one_as_markdown, kinds))
