"""Reads a name from where it starts: how far it goes, and how much its words look like one."""

from functools import lru_cache
from typing import NamedTuple

from leakward.detection.names.lexicon import Sort, cues, is_family, key_of, sort_of
from leakward.payloads.patterns import lazy

Span = tuple[int, int]

LONGEST = 6  # words
WORD = r"[^\W\d_]{1,30}+(?:(?:-|['\u2019](?!s\b))[^\W\d_]{1,30}+){0,2}"
_NEXT = lazy(rf"(?P<gap>,[ ]{{0,2}}|[ ]{{0,2}})(?P<word>{WORD})(?P<dot>\.?)(?P<code>[\w@(\[=/]|(?<=\.)[a-z]|[ ]=)?")
_LOWER_WORD = lazy(r"[a-z]++(?=[ ,.\n])")
_INDIAN_WORD = lazy(r"[ ]?([\u0900-\u0963\u0981-\u09e3]{2,20}+)(?![ ]?:)")
_CAMEL_CASE = lazy(r"[a-z]{2}(?<!Mac)(?<!Van)[A-Z]|[A-Z]{2}[a-z]")  # but McKay, DeShawn and MacLeod are names
_AFTER_COMPANY = lazy(r",?[ ](?:&[ ][A-Z]|and[ ](?:Sons|Co|Partners)\b|(?i:inc|llc|llp|ltd|gmbh|plc)\b)")
_SURNAME = lazy(rf"[ ](?:[A-Z]\.[ ])?(?=[A-ZÀ-Þ][^A-Z\W])({WORD})(?!:)")
_WORD_BEFORE = lazy(r"\b([A-ZÀ-Þ][^\W\d_]++)[ ]\Z")
_LAST_OF_FIELD = lazy(r"[ ]([A-Z][a-z]{2,20}+)(?=[,;.)|<\r\n]|\Z)")
_NEVER, _MOSTLY_NAMES = cues("never"), cues("mostly_names")
_ABBREVIATION = lazy(r"\b(?:[MD][RS]|[md][rs])[ ]\Z")  # MS Word and a DR plan have no title
_SENTENCE_GOES_ON = lazy(r"[ ][a-z]")
TITLES, _HONOURS, _PARTICLES = cues("titles"), cues("honours"), cues("particles")
_FIELDS, _ORGANISATIONS, _INDIAN_ENDS = cues("fields"), cues("organisations"), cues("indian_ends")


class Name(NamedTuple):
    start: int
    end: int
    sorts: tuple[Sort, ...]
    """Of its words, without initials and particles."""
    last_is_family: bool
    initials: bool
    turned: bool
    """The surname comes first, with a comma."""
    capitalised: bool
    cut_short: bool
    """A capitalised word follows that is no part of it, as in "Oliver Chair"."""

    @property
    def is_full(self) -> bool:
        """Whether its words alone show that it is a person's."""
        if len(self.sorts) < 2:
            return False
        first, last = self.sorts[0], self.sorts[-1]
        if first is Sort.GIVEN:
            return last > Sort.PLACE
        if self.initials:
            return min(first, last) > Sort.PLACE
        if first is Sort.GIVEN_OR_WORD:
            return last >= Sort.FAMILY or self.last_is_family
        return first > Sort.PLACE and (
            (last is Sort.GIVEN and (self.turned or first >= Sort.FAMILY))
            or (first >= Sort.UNKNOWN and last is Sort.FAMILY)
        )


def is_ordinary(word: str) -> bool:
    """Whether a word in lower case can start no name."""
    return sort_of(word) is Sort.WORD and word not in TITLES


def read(text: str, start: int) -> Name | None:
    """The longest run of words from ``start`` that could be one name. ``None`` if it is an organisation's."""
    if (lower := _LOWER_WORD.match(text, start)) and is_ordinary(lower[0]):
        return None
    sorts: list[Sort] = []
    position = end = start
    case = key = last = ""
    initials = cut_short = turned = False
    for _ in range(LONGEST + 2):
        if not (match := _NEXT.match(text, position)) or match["code"]:
            break
        word = match["word"]
        key, sort, own_case, fits = _about(word)
        comma, position = "," in match["gap"], match.end("word")
        if not sorts and not initials and key in TITLES:
            start = position = match.end() + text.startswith(" ", match.end())
            continue
        if len(word) == 1 and word.isupper() and not comma and (match["dot"] or (sorts and word not in "IA")):
            initials, position = True, match.end()
            end = position if len(sorts) == 1 or turned else end
            continue
        if key in _PARTICLES and sorts and not comma and not is_family(key) | (case == "lower"):
            continue
        if sorts and key in _HONOURS and not word.islower():
            end = position
            break
        if own_case != (case or own_case) and not (own_case == "upper" and sort >= Sort.FAMILY):
            break
        if comma and not (len(sorts) == 1 and own_case != "lower" and _is_turned(text, start, position, sort)):
            break
        if (
            sorts
            and text.startswith(":", position)
            and ((sort <= Sort.UNKNOWN and len(sorts) > 1) or sort is Sort.WORD)
        ):
            break  # the next field's label
        if key in _ORGANISATIONS and own_case != "lower":
            return None
        if not fits or len(sorts) == LONGEST:
            cut_short = own_case != "lower" and key not in _FIELDS and len(word) > 1
            break
        sorts.append(sort)
        case, end, last, turned = case or own_case, position, key, turned or comma
    if not sorts or _AFTER_COMPANY.match(text, end):
        return None
    return Name(start, end, tuple(sorts), is_family(last), initials, turned, case != "lower", cut_short)


def _is_turned(text: str, start: int, end: int, sort: Sort) -> bool:
    """Whether the word after a comma is the first name of "Voss, Mira", and not the start of the next in a list."""
    before = _WORD_BEFORE.search(text, max(start - 24, 0), start)
    if before and sort_of(key_of(before[1])) in (Sort.GIVEN, Sort.GIVEN_OR_WORD):
        return False
    following = _SURNAME.match(text, end)
    goes_on = following is not None and Sort.PLACE < sort_of(key_of(following[1])) < Sort.GIVEN
    return sort in (Sort.GIVEN, Sort.GIVEN_OR_WORD) and not goes_on


@lru_cache(maxsize=4096)
def _about(word: str) -> tuple[str, Sort, str, bool]:
    """Its key, its sort, its case, and whether it can be part of a name."""
    key = key_of(word)
    sort = sort_of(key)
    case = "lower" if word[0].islower() else "upper" if word.isupper() else "title"
    return key, sort, case, _fits(word, sort, case)


def _fits(word: str, sort: Sort, case: str) -> bool:
    if sort >= Sort.FAMILY:
        return True
    if len(word) < 2 or _CAMEL_CASE.search(word):
        return False
    if case == "lower":  # without capitals, nothing else marks a name's end
        return sort in (Sort.GIVEN_OR_WORD, Sort.FAMILY_OR_WORD)
    return sort > Sort.WORD


def after_firm_label(text: str, start: int) -> Span | None:
    """Where a label says that a person follows, anything will do that is not plainly something else."""
    if _ABBREVIATION.search(text, max(start - 4, 0), start):
        return after_weak_label(text, start)
    name = read(text, start)
    if name and name.cut_short and len(name.sorts) == 1 and name.sorts[0] >= Sort.GIVEN_OR_WORD:
        last = _LAST_OF_FIELD.match(text, name.end)  # a surname may be any word
        if last and key_of(last[1]) not in _NEVER:
            return name.start, last.end()
    if not name or (name.cut_short and len(name.sorts) == 1 and name.sorts[0] < Sort.FAMILY):
        return None
    if (
        not name.capitalised
        and name.sorts[0] < Sort.GIVEN
        and not name.is_full
        and _SENTENCE_GOES_ON.match(text, name.end)
    ):
        return None
    return name.start, name.end


def after_weak_label(text: str, start: int) -> Span | None:
    """Where a thing could follow as well, the lists have to know the name."""
    name = read(text, start)
    if not name or (name.cut_short and len(name.sorts) == 1):
        return None
    if name.is_full or name.start > start or (name.initials and len(name.sorts) > 1):
        return name.start, name.end
    if not name.capitalised or name.cut_short or len(name.sorts) > 3 or min(name.sorts) <= Sort.PLACE:
        return None
    common = key_of(text[name.start : name.end]).partition(" ")[0] in _MOSTLY_NAMES
    known = common or max(name.sorts) >= Sort.FAMILY or name.sorts == (Sort.GIVEN_OR_WORD, Sort.UNKNOWN)
    return (name.start, name.end) if known else None


def in_indian_script(text: str, start: int) -> Span | None:
    """These scripts have no capitals, so a name goes on up to the next small word of the sentence."""
    end = start
    for _ in range(3):
        if not (word := _INDIAN_WORD.match(text, end)) or word[1] in _INDIAN_ENDS:
            break
        end = word.end()
    return (start, end) if end > start else None
