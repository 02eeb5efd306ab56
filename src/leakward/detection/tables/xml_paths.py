"""XML: the names of the elements around a value, and of its attribute, are its path of keys."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from leakward.detection.tables.cells import Record, under
from leakward.detection.tables.markup import Tag

# These say how a value looks, not what it is: a <span> is no trace's, and <code> is no coupon's.
_HTML = frozenset(
    """
    a article aside b blockquote body br button caption center code dd div dl dt em font footer form h1 h2 h3 h4 h5 h6
    head header hr html i iframe img input kbd label li link main meta nav ol option p path pre samp script section
    select small span strong style sub sup svg table tbody td textarea tfoot th thead tr tt u ul
    """.split()
)
# <string name="password"> among Android's resources is a caption, and <param name="password"> in C# a comment.
_DESCRIPTIONS = frozenset({"resources", "param", "typeparam"})
_DEEPEST = 64


class _Element(NamedTuple):
    tag: Tag
    path: tuple[str, ...]
    fields: Record
    """Its attributes, and the children that hold only text."""


def records(tags: Iterable[Tag]) -> Iterator[Record]:
    outermost: Record = []
    stack: list[_Element] = []
    previous = None
    for tag in tags:
        if tag.name.lower() in _HTML:
            pass
        elif not tag.closes:
            path = under(stack[-1].path if stack else (), tag.name)
            fields = [value.under(under(path, name)) for name, value in tag.attributes().items() if value.text]
            if tag.is_empty or len(stack) == _DEEPEST:
                yield fields
            else:
                stack.append(_Element(tag, path, fields))
        elif any(element.tag.name == tag.name for element in reversed(stack)):
            while (element := stack.pop()).tag.name != tag.name:  # never closed, so a placeholder: <password>
                yield element.fields
            if previous is element.tag and (content := element.tag.content):
                (stack[-1].fields if stack else outermost).append(content.under(element.path))
                if element.fields and _DESCRIPTIONS.isdisjoint(element.path):  # <field name="dob">…</field>
                    element.fields.append(content.under((*element.path, "value"))._replace(inline=True))
            yield element.fields
        previous = tag
    yield outermost
    yield from (element.fields for element in stack)
