"""Recognises what stands where a value would be: ``[Filtered]``, ``***``, ``{{name}}``, ``YOUR_API_KEY``."""

import re

from leakward.detection.words import with_abroad

_WORDS = with_abroad("placeholders")
_SIGNS = re.compile(r"[\W_]+")
_LONGEST = 200
_STAND_IN = re.compile(
    r"""
    \[.*\] | <.*> | \$?\{.*\} | %\(\w+\)s | %s | \$[A-Z_]+ | (?i:your[ _-].*)
    | [A-Z]+(?:_[A-Z]+)*_(?:KEY|TOKEN|SECRET|PASSWORD)
    | .*(?:\*\*\*|[xX]{4}|•|…|\.\.\.|\{\{|REDACTED).* | [0 +()-]{7,}
    """,
    re.VERBOSE,
)


def is_placeholder(value: str, label: str) -> bool:
    """``label`` is run together. A value that repeats it is a caption or a constant: ``"first_name": "First name"``."""
    if len(value) > _LONGEST:
        return False
    bare = _SIGNS.sub("", value).lower()
    return not bare or bare == label or bare in _WORDS or _STAND_IN.fullmatch(value) is not None
