"""Other ways to write the same characters."""

import pytest

import leakward

VALUES = {"card": "4716 2903 8412 6508", "aadhaar": "7316 4829 5059", "phone": "+91 98450 21736"}


def digits_from(zero):
    return lambda value: value.translate({ord("0") + digit: zero + digit for digit in range(10)})


DISGUISES = {
    "devanagari": digits_from(0x966),
    "bengali": digits_from(0x9E6),
    "arabic": digits_from(0x660),
    "full-width": lambda value: "".join(chr(ord(sign) + 0xFEE0) if sign != " " else "\u3000" for sign in value),
    "no-break space": lambda value: value.replace(" ", "\u00a0"),
    "narrow space": lambda value: value.replace(" ", "\u202f"),
    "zero-width space": "\u200b".join,
    "soft hyphen": "\u00ad".join,
}


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("category", VALUES)
def test_a_disguised_value_keeps_its_category_and_its_span(category, disguise):
    value = DISGUISES[disguise](VALUES[category])
    text = f"Gr\u200büße 🏠, it is {value}, thanks."
    assert [(each.category, text[each.start : each.end]) for each in leakward.detect(text)] == [(category, value)]
