"""Finds values that follow a label within the text: ``passport no. K4821937``, ``first_name='Mira'``."""

import re
import string
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from leakward.catalog.categories import Link
from leakward.catalog.glossary import translated
from leakward.detection.alternatives import any_of
from leakward.detection.folding import beyond_ascii, unaccented
from leakward.detection.keys import under_key
from leakward.detection.names.reading import is_ordinary
from leakward.detection.rules import Candidate, Clue, Kind, Labels, Rule
from leakward.detection.search import Automaton, Hit, hits
from leakward.detection.words import lists_against, owner, split, word_list
from leakward.model.terms import Confidence
from leakward.payloads.patterns import lazy

# Letters stay, signs of assignment and tags become a colon and the rest of ASCII a space. Other UTF-8 passes through.
_KEPT = {**{letter: letter.lower() for letter in string.ascii_letters}, **dict.fromkeys(":=<>", ":")}
_FOLD = "".join(_KEPT.get(chr(byte), " ") for byte in range(128)).encode() + bytes(range(128, 256))
_SHORT_LABEL = 5
_UNIT = len("ms ")  # after a number, so short a word is no label


def _spelled(words: Iterable[str]) -> set[str]:
    """Also without accents, except for Portuguese ``é``, which would then be "and"."""
    return {each for word in translated(words) for each in (word, unaccented(word) if len(word) > 1 else word)}


_NUMBER_WORDS, _VERBS = ["number", "num", "no", "nr", "value"], ["is", "was", "are"]
_NUMBER_WORD = any_of(_spelled(_NUMBER_WORDS))
_LINK_WORDS = {word.split()[0] for word in (*_spelled([*_NUMBER_WORDS, *_VERBS]), "on", "at", "of")}
# No value starts with a preposition or a possessive, or with a verb that has its object after it.
_GRAMMAR = (
    r"(?:and|or|but|been|not|in|by|for|from|with|that|if|when|has|had|have|will|can|may|must"
    r"|into|after|before|because|while|until|our|their|your|its|this|these|those|each|every)\b"
    r"|[a-z]++(?<=ed)[ ](?:[^a-z]|(?:the|an?|our|their|your|this|each|to|by|it)\b)"
)
_PROSE = re.compile(
    rf"(?:e?s)?(?:[ ](?=(?P<word>[a-z]++)[ ,.\n])(?:{_GRAMMAR}|(?P<may_be_value>))|(?<=[a-z]{{5}})\.\s)"
)
_SUFFIX = rf"(?:e?s)?_?\d?(?:[ _-]?{_NUMBER_WORD}(?![^\W_])\.?|[ ]?\#){{0,2}}"
_TAG = r"(?i:b|strong|i|em|u|span|font|label|code|p|div|td|dd|a)\b"
_CLOSING = rf"(?:[*_`~]{{1,3}}+|</(?:{_TAG}|(?i:th|dt))>)"
_OPENING = rf"(?:<(?:{_TAG}|(?i:br)\b)[^<>]{{0,400}}+>)"
_MARKUP = lazy(r"[^\n:,*_`~<]{0,64}+(?::[ ]?)?[*_`~<]")  # a quick test for what follows
# A label in Markdown, Slack's markup or HTML. An empty field is followed by the next label, which is no value.
_MARKED_LINK = lazy(
    rf"""
    {_SUFFIX}
    (?: {_CLOSING}{{0,3}}+[ ]?:{_CLOSING}{{1,4}}+
      | {_CLOSING}{{1,3}}+[ ]?:
      | :(?=[ ]?(?:{_OPENING}|(\*\*?)\w[^*\n]{{0,80}}+\1))
      | {_CLOSING}{{0,3}}?</(?i:td|th|dt)>
        # In a row of headings, what follows is one more heading.
        (?=\s{{0,80}}+(?:<(?i:dd)|(?<=[hH]>)<(?i:td)|<(?i:td)[^<>]{{0,400}}+>(?:\s{{0,80}}+{_OPENING}){{0,3}}+
           (?:[^<\d]{{0,200}}+\d|[^<]{{0,200}}+(?:</\w{{1,6}}>\s{{0,80}}+){{0,3}}?</(?i:td)>(?!\s{{0,80}}+<(?i:td))))) )
    (?:\s{{0,80}}+{_OPENING}){{0,4}}+ [ \t]{{0,8}}+(?:\r?\n[ \t]{{0,80}}+)? (?:\*\*?(?=\w))?+
    (?![^\W\d][\w ]{{0,30}}+:[*_<]|\w{{1,30}}+:\s)
    ["'`]?
    """,
    re.VERBOSE,
)
_LINK = lazy(
    _SUFFIX
    + rf"(?: [ ](?P<verb>{any_of(_spelled(_VERBS))}):?[ ]"
    + r"""
      | (?P<typed>:[ ]?(?:Optional\[|Final\[|&)?(?:[sS]tr(?:ing)?|SecretStr)\]?(?:[ ]\|[ ]None|\?)?[ ]?=[ ]?(?=["']))
      | (?P<argument>\((?=["']))
      # The answer to a question, or what stands under a caption. Only a value with a digit, and no list's number.
      | (?P<answer>\?\s{1,4}+(?:\w{1,20}+:[ ])?+(?:[Ii]t(?:'s|[ ]is)[ ])?+ | [ ]?\r?\n)
        (?=[+(]?[A-Z]{0,6}\d|[A-Z][a-z]{2,8}[ ]\d)(?!\d\d?[.)][ ])
      | (?:\\{0,7}["']\]?|\*\*|\.|[ ]\([^()\n]{1,24}\))?
        (?P<sign>[ ]{0,24}(?:=>|:-(?=[ ])|:|=(?!=)|\|(?=[^|\n]{1,200}+\|?[ ]*+(?!\r?\n[ |:]*-)(?:\r?\n|\Z)))
                |>|[ ][-\u2013](?=[ ]))
        (?:\*\*[ ])?[ \t]{0,24}
        (?P<below>(?<=[: ])\r?\n[ \t]{0,24}(?![^\n:]{0,40}+:))?
      | (?P<comma>[,!])\s{1,4}
      | (?:[ ](?:on|at|of))?[ \t]{1,3}
      | \.[ ] (?<![a-z]{5}\.[ ])
      | (?<=[\#.]) )
    (?P<quote>\\{0,7}["']|`)?
    """,
    re.VERBOSE,
)
# What starts with a space or an operator lies between two strings, as in "password: " + password + "!".
_QUOTED = {quote: re.compile(rf"(?![\s,.)\]]|\+\D)[^{quote}\n]*+(?={quote})") for quote in "\"'`"}
_ELEMENT = lazy(r"[^<>]*+(?=</)")
_WITHIN_ARN = lazy(r"arn:[\w:-]*:\Z")  # where `secret:` is a type of resource
_NUMBER = lazy(r"[-+]?\d")
# As in an INI file: all the rest of its line, with signs or digits that no variable's name would have.
_NO_VARIABLE = lazy(
    r"(?=\w{1,80}+[!@#$%^]|[A-Z][A-Za-z]*+\d{4}|(?:[^\s\d]{0,40}+\d{1,40}+){3}|(?:[^\s\d_]{0,40}+\d{1,40}+){2}[^\s\d_])"
    r"[^\s(\[.,]{6,200}+[ \t]*+(?:\r?\n|\Z)"
)
_SETTER = lazy(r"\.(?:set|with)_?\Z")
# The rest of a clause, up to the first word with a digit.
_GAP = lazy(r"(?:e?s)?[,:]?(?:[ ][^\s\d.,;!?=(){}\[\]]{1,20}+(?=[ ])){1,6}[ ](?=[+(]?[A-Z]{0,6}\d)")
_OTHER_SUBJECTS = word_list("other_subjects")


class _Label(NamedTuple):
    length: int
    clues: list[Clue]
    loose: list[Clue]
    """Those that need only a space before their value, and whose value may start in lower case."""
    of_names: bool
    """All the loose ones read names."""
    reaching: list[Clue]


class Labelled:
    def __init__(self, labels: Labels) -> None:
        spellings: dict[str, list[str]] = {}
        for label, together in labels.together.items():
            if not label.startswith("$"):  # folding would leave the bare word
                folded = _fold(label)
                spellings.setdefault(folded, []).append(label)
                if together != folded and "/" not in label:
                    spellings.setdefault(together, []).append(label)
        patterns = [
            (each + ending, each)
            for each, listed in spellings.items()
            for ending in _endings(each, [clue.kind for label in listed for clue in labels.meanings[label]])
        ]
        latin = [pair for pair in patterns if pair[0].isascii()]
        others = [pair for pair in patterns if not pair[0].isascii()]
        self._catalogue, self._spelled_so = labels, spellings
        self._spellings = [spelling for _, spelling in (*latin, *others)]
        self._labels: list[_Label | None] = [None] * len(patterns)
        self._latin = Automaton([pattern.encode() for pattern, _ in latin], overlapping=False)
        self._others = [pattern for pattern, _ in others]

    @cached_property
    def _in_any_script(self) -> AhoCorasick:
        latin = (pattern.decode() for pattern in self._latin.patterns)
        return AhoCorasick([*latin, *self._others], MatchKind.LeftmostLongest, False, Implementation.ContiguousNFA)

    def _search(self, text: str) -> list[Hit]:
        if not text.isascii():
            text = unaccented(text)
            if any(map(str.isalpha, beyond_ascii(text))):
                return self._in_any_script.find_matches_as_indexes(_fold(text))
        return self._latin.find(text.encode("ascii", "replace").translate(_FOLD))

    def _label(self, index: int) -> _Label:
        spelling = self._spellings[index]
        clues = self._catalogue.clues(self._spelled_so[spelling])
        loose = [clue for clue in clues if clue.loosest_link is Link.SPACE and clue.rule.may_start_in_lower_case]
        of_names = all(clue.rule.reader for clue in loose)
        label = self._labels[index] = _Label(len(spelling), clues, loose, of_names, _reaching(clues))
        return label

    def find(self, text: str, source: bool) -> list[Candidate]:
        found: list[Candidate] = []
        reached: dict[Rule, int] = {}  # no rule reads a stretch twice, which keeps the time linear
        labels = self._labels
        for index, start, stop in hits(self._search, text):
            if start and (before := text[start - 1]) != " ":
                if stop - start <= _UNIT and before.isdigit():
                    continue
                within_word = before.isalpha() or (before >= "\u0900" and _is_letter(before))
                if within_word and not (text[start].isupper() and before.islower()):
                    continue
            length, clues, loose, of_names, reaching = labels[index] or self._label(index)
            end, count = start + length, len(found)
            # Most labels are ordinary words in a sentence, with another after them.
            if (prose := _PROSE.match(text, end)) and prose[1] not in _LINK_WORDS:
                if loose and prose.lastgroup == "may_be_value" and not (source or (of_names and is_ordinary(prose[1]))):
                    found += _following(text, prose.end(), start, loose, Link.SPACE, reached)
            else:
                if link := _LINK.match(text, end):
                    found += _values(link, start, clues, source, reached)
                if not source and _MARKUP.match(text, end) and (link := _MARKED_LINK.match(text, end)):
                    found += _after_markup(link, start, clues, reached)
            if reaching and len(found) == count and not source and (gap := _GAP.match(text, end)):
                found += _further_on(gap, start, reaching)
        return found


def _is_letter(char: str) -> bool:
    return char.isalpha() or "\u0900" <= char <= "\u0963" or "\u0981" <= char <= "\u09e3"  # vowel signs too


def _reaching(clues: list[Clue]) -> list[Clue]:
    """Those that still count a few words away."""
    return [
        clue
        for clue in clues
        if clue.loosest_link is Link.SPACE and (clue.rule.form.near or clue.rule.form.check) and not clue.rule.reader
    ]


def _further_on(gap: re.Match[str], label_start: int, clues: list[Clue]) -> Iterator[Candidate]:
    text = gap.string
    matches = [(clue, match) for clue in clues if (match := clue.rule.pattern.match(text, gap.end()))]
    words = split(gap[0]) if matches else []
    if not words or words[-1] == "id" or not _OTHER_SUBJECTS.isdisjoint(words) or lists_against(words) - {"numbers"}:
        return
    for clue, match in matches:
        if _holds(clue, text, label_start) and (candidate := clue.judge(match)):
            found = candidate.detection
            if clue.rule.form.near or clue.rule.verifies(text[found.start : found.end]):
                yield Candidate(replace(found, confidence=min(found.confidence, Confidence.MEDIUM, key=_rank)), False)


def _rank(confidence: Confidence) -> int:
    return confidence.rank


def _fold(text: str) -> str:
    # Without its dot, the capital I no longer has a lower case of two characters.
    return unaccented(text).lower().encode("utf-8", "replace").translate(_FOLD).decode()


def _endings(spelling: str, kinds: list[Kind]) -> tuple[str, ...]:
    """What must follow a label, so that the search itself passes over most common words and parts of words."""
    if kinds.count(Kind.HINT) == len(kinds):
        return ":", " :", "  :"
    if len(spelling) > _SHORT_LABEL:
        return ("",)
    return (" ", ":", "nu", "no", "nr") if Kind.KEY in kinds else (" ", ":")


def _values(
    link: re.Match[str], label_start: int, clues: list[Clue], source: bool, reached: dict[Rule, int]
) -> Iterable[Candidate]:
    text, position, sign = link.string, link.end(), link["sign"]
    if link["argument"] or link["answer"]:
        line = text[max(label_start - 40, 0) : label_start].rpartition("\n")[2]
        if not (_SETTER.search(line) if link["argument"] else "?" in link["answer"] or not line.strip()):
            return ()
    sign = "=" if link["typed"] or link["argument"] else sign
    strength = Link.SIGN if sign else Link.VERB if link["verb"] or link["answer"] else Link.SPACE
    if link["below"]:
        strength = Link.VERB
        clues = [clue._replace(loosest_link=Link.VERB) if _reads_below(clue) else clue for clue in clues]
    if sign and sign.endswith("|") and not text[max(label_start - 40, 0) : label_start].rpartition("\n")[2].count("|"):
        return ()  # only a table's row has a bar between a label and its value
    if link["comma"]:
        clues = [clue for clue in clues if clue.kind is Kind.PHRASE]

    if sign == ":" and _WITHIN_ARN.search(text, max(label_start - 80, 0), label_start):
        return ()
    if sign == ">" or (link["quote"] and strength > Link.SPACE):
        if not (enclosed := _enclosed(link, label_start)):
            return ()
        before = _word_before(text, label_start)
        return under_key(enclosed[0].rstrip("\\"), [c for c in clues if c.holds_after(before)], position)
    if (source or sign == " =") and not _NUMBER.match(text, position) and not _NO_VARIABLE.match(text, position):
        return ()  # in code, a bare word is a variable
    return _following(text, position, label_start, clues, strength, reached)


def _reads_below(clue: Clue) -> bool:
    """A hint heads the next line as well as it does its own."""
    return clue.kind is Kind.HINT and clue.rule.form.link <= Link.VERB


def _after_markup(
    link: re.Match[str], label_start: int, clues: list[Clue], reached: dict[Rule, int]
) -> list[Candidate]:
    labels = [clue for clue in clues if clue.kind is not Kind.PHRASE]
    return _following(link.string, link.end(), label_start, labels, Link.SIGN, reached)


def _following(
    text: str, position: int, label_start: int, clues: list[Clue], strength: Link, reached: dict[Rule, int]
) -> list[Candidate]:
    found = []
    for clue in clues:
        rule = clue.rule
        if strength < clue.loosest_link or position < reached.get(rule, 0):
            continue
        if (match := rule.pattern.match(text, position)) and _holds(clue, text, label_start):
            reached[rule] = position if rule.reader else match.end()  # a reader takes a few words at most
            if candidate := clue.judge(match):
                found.append(candidate)
    return found


def _holds(clue: Clue, text: str, label_start: int) -> bool:
    return clue.kind is Kind.PHRASE or not clue.rule.not_of_hints or clue.holds_after(_word_before(text, label_start))


def _enclosed(link: re.Match[str], label_start: int) -> re.Match[str] | None:
    """The content of the quotes, or of the XML element, that a link opens."""
    text = link.string
    if link["quote"]:
        return _QUOTED[link["quote"][-1]].match(text, link.end())
    content = _ELEMENT.match(text, link.end())
    end_of_tag = text[label_start : link.end("sign")]
    return content if content and end_of_tag in text[content.end() : content.end() + 80] else None


def _word_before(text: str, position: int) -> str:
    before = text[max(position - 24, 0) : position]
    last = before[-2:].strip(" ._-[")
    return owner(split(before)) if last and _is_letter(last[-1]) else ""
