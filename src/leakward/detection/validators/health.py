"""Tells conditions and drugs from other words, and a patient's diagnosis from a server's."""

import re
from itertools import pairwise

from leakward.detection.checks import check_named
from leakward.detection.validators.lists import lists_of, words_of

_LISTS = lists_of(__file__)
_CONDITIONS, _DRUGS, _BODY, _AILMENTS = _LISTS["conditions"], _LISTS["drugs"], _LISTS["body"], _LISTS["ailments"]
_CLINICAL = _CONDITIONS | _BODY | _LISTS["complaints"] | _LISTS["clinical"]
_CONDITION_ENDING = re.compile(r"..(?:{})\Z".format("|".join(sorted(_LISTS["condition_endings"]))))
_DRUG_ENDING = re.compile(r"..(?:{})\Z".format("|".join(sorted(_LISTS["drug_endings"]))))
_DOSE = re.compile(r"\d ?(?:mg|mcg|µg|iu)\b", re.IGNORECASE)
_NEXT_ITEM = re.compile(r",? and |, ", re.IGNORECASE)
_LONGEST_TERM = 3  # words
_not_remark = check_named("not_remark")


def condition(value: str) -> bool:
    """What is an illness whoever has it. English puts the deciding word last."""
    words = words_of(value)
    if not words:
        return False
    return (
        _names_condition(words[-1])
        or any(" ".join(words[-length:]) in _CONDITIONS for length in range(2, _LONGEST_TERM + 1))
        or (words[-1] in _AILMENTS and any(word in _BODY or _names_condition(word) for word in words[:-1]))
    )


def complaint(value: str) -> bool:
    """Also what is an illness only when someone suffers from it: a project can have a headache."""
    return condition(value) or not _LISTS["complaints"].isdisjoint(words_of(value)[-1:])


def drug(value: str) -> bool:
    return any(map(_names_drug, words_of(value)[:1]))


def conditions(value: str) -> bool:
    return all(map(condition, _NEXT_ITEM.split(value)))


def drugs(value: str) -> bool:
    return all(map(drug, _NEXT_ITEM.split(value)))


def dosed_drug(value: str) -> bool:
    """A dose vouches for a drug that no list has."""
    return _LISTS["not_drugs"].isdisjoint(words_of(value)[:1])


def allergen(value: str) -> bool:
    return drug(value) or not _LISTS["allergens"].isdisjoint(words_of(value))


def clinical(value: str) -> bool:
    """Engineers have diagnoses and symptoms too. No list has every disease, so a value counts unless it is theirs."""
    if not _not_remark(value):
        return False
    words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", value))
    technical = sum(word in _LISTS["technical"] or word.removesuffix("s") in _LISTS["technical"] for word in words)
    if not technical:
        return True
    terms = [*words, *map(" ".join, pairwise(words))]
    medical = sum(term in _CLINICAL or _names_condition(term) or _names_drug(term) for term in terms)
    return 2 * (medical + len(_DOSE.findall(value))) >= technical


def _names_condition(word: str) -> bool:
    if word in _CONDITIONS or word.removesuffix("s") in _CONDITIONS:
        return True
    return _CONDITION_ENDING.search(word) is not None and word not in _LISTS["lookalikes"]


def _names_drug(word: str) -> bool:
    return word in _DRUGS or (_DRUG_ENDING.search(word) is not None and word not in _LISTS["lookalikes"])
