"""Finds structure in text that does not say it holds any, and reads each value under the labels that it gives.

One module reads each kind into records, and ``cells`` judges those. The text is searched as plain text as well, so a
wrong guess hides nothing else.
"""

from collections.abc import Iterator

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from leakward.detection.keys import KeyReader
from leakward.detection.rules import Candidate
from leakward.detection.tables import (
    aligned,
    delimited,
    html_forms,
    html_tables,
    json_pairs,
    markup,
    ruled,
    sql,
    xml_paths,
    yaml_paths,
)
from leakward.detection.tables.cells import Record, in_record

_SHORTEST = 7  # a,dob\n1
_WORDS = (*sql.WORDS, *json_pairs.WORDS)
_SEARCH = BytesAhoCorasick([word.encode() for word in _WORDS], MatchKind.LeftmostFirst, Implementation.DFA)


def in_tables(text: str, keys: KeyReader) -> list[Candidate]:
    """Values, and at low confidence and unlabelled, the look-alikes that a label speaks against."""
    if len(text) < _SHORTEST or not (" " in text or "\n" in text or "<" in text or "{" in text):
        return []
    return [candidate for record in _records(text, keys) if record for candidate in in_record(record, keys)]


def _records(text: str, keys: KeyReader) -> Iterator[Record]:
    if "\n" in text:
        yield from delimited.records(text, keys)
        yield from ruled.records(text)
        if "  " in text:
            yield from aligned.records(text, keys)
        yield from yaml_paths.records(text)
        if "[" in text:
            yield from ruled.expanded_records(text)
    if "<" in text and ">" in text:
        yield from xml_paths.records(markup.tags(text))
        if html_tables.SIGN.search(text):
            yield from html_tables.records(markup.tags(text))
        if html_forms.SIGN.search(text):
            yield from html_forms.records(markup.tags(text))
    # One byte a character, so offsets carry over.
    if hits := _SEARCH.find_matches_as_indexes(text.encode("ascii", "replace").lower()):
        starts = [(start, _WORDS[index]) for index, start, _ in hits]
        yield from sql.records(text, [hit for hit in starts if hit[1] in sql.WORDS])
        yield from json_pairs.records(text, [hit for hit in starts if hit[1] in json_pairs.WORDS])
