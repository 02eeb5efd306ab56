"""HTML whose attributes name a value: filled-in form controls, ``<meta>``, microdata and ``data-`` attributes."""

from collections.abc import Iterable, Iterator

from leakward.detection.tables.cells import Record, under
from leakward.detection.tables.markup import Tag, Text
from leakward.payloads.patterns import lazy

SIGN = lazy(r"<(?i:input|textarea|select|meta|\w++\s[^<>]{0,400}?(?:itemprop=|data-))")
"""A text without this holds nothing to read."""
_NAMING = ("name", "property", "itemprop", "autocomplete", "aria-label")
_CONTROLS = frozenset({"input", "textarea", "select", "option", "meta"})
_BUTTONS = frozenset({"submit", "button", "reset", "image"})


def records(tags: Iterable[Tag]) -> Iterator[Record]:
    form: Record = []
    menu: list[str] = []
    for tag in tags:
        name = tag.name.lower()
        if name == "form":
            yield form
            form = []
        elif name == "select" and tag.closes:
            menu = []
        elif tag.rest and (name in _CONTROLS or "itemprop" in tag.rest or "data-" in tag.rest):
            attributes = {key.lower(): value for key, value in tag.attributes().items()}
            labels = _labels(name, attributes)
            if name == "select":
                menu = labels
            elif value := _value(name, attributes, tag.content):
                form += [value.under(under((), label)) for label in (menu if name == "option" else labels)]
            # These describe the page's widgets as often as its data, so a bare word is left alone.
            data = ((key, value) for key, value in attributes.items() if key.startswith("data-"))
            yield [value.under(under((), key[5:])) for key, value in data if not value.text.islower()]
    yield form


def _labels(name: str, attributes: dict[str, Text]) -> list[str]:
    if name not in _CONTROLS:
        return [attributes["itemprop"].text] if "itemprop" in attributes else []
    labels = [attributes[key].text for key in _NAMING if key in attributes]
    if "name" not in attributes and "id" in attributes:
        labels.append(attributes["id"].text)
    if "type" in attributes and attributes["type"].text.lower() in ("password", "tel"):
        labels.append(attributes["type"].text)
    return labels


def _value(name: str, attributes: dict[str, Text], content: Text | None) -> Text | None:
    """What a form would send: a choice counts only when it is made."""
    if name == "option":
        return attributes.get("value", content) if "selected" in attributes else None
    if name != "input":
        return attributes.get("content", None if name == "meta" else content)
    kind = attributes["type"].text.lower() if "type" in attributes else ""
    if kind in _BUTTONS or (kind in ("radio", "checkbox") and "checked" not in attributes):
        return None
    return attributes.get("value")
