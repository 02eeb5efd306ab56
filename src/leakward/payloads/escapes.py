"""Escapes in running text: backslashes, character references, percent-encoding and RFC 2047 words."""

import re
from bisect import bisect_right
from collections.abc import Callable

from leakward.payloads import charsets, encoded_words, percent
from leakward.payloads.nodes import Group, Layer, Node
from leakward.payloads.patterns import lazy

_BACKSLASHES = lazy(
    r"""\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nrt"'/\\])""", re.ASCII
)
_SIMPLE = {"n": "\n", "r": "\r", "t": "\t"}
_REFERENCE = lazy(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")
_PERCENT = lazy(r"%[0-9A-Fa-f]{2}")
_PERCENT_RUN = lazy(r"(?<![\w.~%/+-])[\w.~/+-]*+%[\w.~%/+-]++", re.ASCII)
_PERCENT_BINARY = lazy(r"%(?:0[0-8BCEF]|[189A-F][0-9A-F])", re.IGNORECASE)
_ENCODED_SYNTAX = lazy(r"%(?:25)*+(?:7B|5B|3[CD]|22|0A)", re.IGNORECASE)
_JSON_START = lazy(r'\s*+[\[{][\s\[{]*+\\*+"')
_MARKUP_START = lazy(r"&lt;|[\[{]++&quot;")


def decode_whole(text: str) -> Node:
    """Text that is beyond doubt escaped, such as JSON cut short, need not be kept as it was."""
    if _JSON_START.match(text) and (plain := undo_backslashes(text)) != text:
        return Layer("escapes", plain)
    if _MARKUP_START.match(text):
        return Layer("escapes", _undo_references(text))
    if "%" in text and _ENCODED_SYNTAX.search(text) and _PERCENT_RUN.fullmatch(text):
        return Layer("percent", _percent_run(text))
    return None


def decode(text: str) -> Node:
    """Undo one kind of escape, or return ``None`` if there is none."""
    if "\\" in text and (plain := undo_backslashes(text)) != text:
        return Layer("escapes", plain)
    if "&" in text and (plain := _undo_references(text)) != text:
        return Layer("escapes", plain)
    if "=?" in text and (plain := encoded_words.decode(text)) != text:
        return Layer("encoded-word", plain)
    if "%" in text and _PERCENT.search(text):
        return Layer("percent", _undo_percent(text))
    return None


def undone(pattern: re.Pattern[str], meaning: Callable[[str], str], written: str) -> tuple[str, Callable[[int], int]]:
    """The text without these escapes, and a function from an offset in it to the offset in what was written."""
    ends, shifts = [0], [0]

    def decode(escape: re.Match[str]) -> str:
        plain = meaning(escape[0])
        shifts.append(shifts[-1] + len(escape[0]) - len(plain))
        ends.append(escape.end() - shifts[-1])
        return plain

    return pattern.sub(decode, written), lambda offset: offset + shifts[bisect_right(ends, offset) - 1]


def undo_backslashes(text: str) -> str:
    return charsets.well_formed(_BACKSLASHES.sub(_unescaped, text))


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[0][1:]
    if len(code) == 1:
        return _SIMPLE.get(code, code)
    if code[0] == "x":
        return chr(int(code[1:], 16))
    try:
        return bytes.fromhex(code[1:].replace("\\u", "")).decode("utf-16-be", "replace")
    except ValueError:
        return escape[0]


def _undo_references(text: str) -> str:
    import html

    return _REFERENCE.sub(lambda reference: html.unescape(reference[0]), text)


def _undo_percent(text: str) -> Node:
    """A run that holds a document or bytes is read on its own, and the others in their sentence."""
    runs = Group()

    def cut(run: re.Match[str]) -> str:
        holds_bytes = _PERCENT_BINARY.search(run[0]) and charsets.clean_utf8(percent.to_bytes(run[0])) is None
        if not _ENCODED_SYNTAX.search(run[0]) and not (holds_bytes and run[0].count("%") > 1):
            return run[0]
        runs.append(_percent_run(run[0]))
        return " "

    return Group([percent.to_text(_PERCENT_RUN.sub(cut, text)), *runs])


def _percent_run(run: str) -> Node:
    """An encoder that escapes syntax escapes a plus too, so one that remains is a space."""
    return percent.decode(run.replace("+", " "))
