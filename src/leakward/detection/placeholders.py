"""Recognises what stands where a value would be: ``[Filtered]``, ``***``, ``{{name}}``, ``YOUR_API_KEY``."""

import re

from leakward.detection.words import in_any_language, run_together, with_abroad

_WORDS = with_abroad("placeholders")
_CAPTIONS = in_any_language(["name", "first name", "middle name", "last name", "surname", "full name", "address"])
_LONGEST = 200
_STAND_IN = re.compile(
    r"""
    \[.*\] | <.*> | \$?\{.*\} | %\(\w+\)s | %s | \$[A-Z_]+ | (?i:your[ _-].*)
    | [A-Z]+(?:_[A-Z]+)*_(?:KEY|TOKEN|SECRET|PASSWORD)
    | [0 +()-]{7,}
    """,
    re.VERBOSE,
)
_MASKED = re.compile(r"\*\*\*|x[xX]{3}|X[xX]{3}|•|…|\.\.\.|\{\{|REDACTED")


def is_placeholder(value: str, label: str) -> bool:
    """``label`` is run together. A value that repeats it is a caption or a constant: ``"first_name": "First name"``."""
    if len(value) > _LONGEST:
        return False
    bare = (value if value.isalnum() else "".join(filter(str.isalnum, value))).lower()
    if not bare or bare == label or bare in _WORDS or _STAND_IN.fullmatch(value):
        return True
    if label and (bare if bare.isascii() else run_together(value)) in _CAPTIONS:  # as in a file of translations
        return True
    return _MASKED.search(value) is not None and "\n" not in value
