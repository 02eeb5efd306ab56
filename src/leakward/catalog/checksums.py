"""The validators that a user's category can name. A config never names code outside this list."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path

_SIGNS = re.compile(r"[\W_]+")
_NOT_DIGITS = re.compile(r"[^0-9]+")
_LONGEST = 256  # some libraries turn a value into one integer
_OF_DIGITS = {"luhn": "stdnum.luhn", "verhoeff": "stdnum.verhoeff", "damm": "stdnum.damm"}
_ISO_7064 = ("mod_11_2", "mod_11_10", "mod_37_2", "mod_37_36", "mod_97_10")
_SHORT_NAMES = {"mod_97": "mod_97_10"}
CHECKSUMS = (*_OF_DIGITS, "mod_11", *_SHORT_NAMES, *_ISO_7064)


@cache
def validator_names() -> frozenset[str]:
    root = Path(str(files("stdnum")))
    modules = (".".join(("stdnum", *path.relative_to(root).with_suffix("").parts)) for path in root.rglob("[!_]*.py"))
    return frozenset({*CHECKSUMS, *modules} - {"stdnum.exceptions", "stdnum.numdb", "stdnum.util", "stdnum.iso9362"})


@cache
def validator(name: str) -> Callable[[str], bool]:
    """``name`` is one of ``validator_names``."""
    check = _check(_SHORT_NAMES.get(name, name))
    return lambda value: len(value) <= _LONGEST and check(value)


def _check(name: str) -> Callable[[str], bool]:
    if name == "mod_11":
        return _mod_11
    if name in _OF_DIGITS:
        of_digits = _module(_OF_DIGITS[name])
        return lambda value: of_digits(_NOT_DIGITS.sub("", value))
    if name in _ISO_7064:
        of_characters = _module(f"stdnum.iso7064.{name}")
        return lambda value: of_characters(_SIGNS.sub("", value).upper())
    is_valid = _module(name)
    return lambda value: is_valid(value) or is_valid(_SIGNS.sub("", value))


def _module(name: str) -> Callable[[str], bool]:
    is_valid = import_module(name).is_valid

    def check(value: str) -> bool:
        try:
            return bool(is_valid(value))
        except (ValueError, LookupError):  # a user's pattern can hand a module what its authors never expected
            return False

    return check


def _mod_11(value: str) -> bool:
    """Weights 1, 2, 3… from the right. A last ``X`` is ten."""
    digits = [*map(int, _NOT_DIGITS.sub("", value)), *([10] if value.endswith(("X", "x")) else [])]
    return len(digits) > 1 and sum(weight * digit for weight, digit in enumerate(reversed(digits), 1)) % 11 == 0
