"""What a form's ``check`` and ``require`` can name. Libraries load on first use, as most runs need few of them."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from ipaddress import ip_address, ip_network
from itertools import pairwise

from leakward.detection.names.lexicon import GIVEN, Sort, key_of, sort_of
from leakward.detection.words import with_abroad, word_list
from leakward.payloads.patterns import lazy

Check = Callable[[str], bool]

_FILE_TYPES = frozenset(
    "png jpg jpeg gif svg webp avif ico css js mjs ts json html txt pdf yaml yml lock service".split()
)
_SYSTEM_MAILBOXES = frozenset({"git", "noreply", "no-reply", "donotreply", "do-not-reply", "mailer-daemon"})
_DOCUMENTATION = [ip_network(net) for net in ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32")]
_VIN_VALUES = dict(zip("0123456789ABCDEFGHJKLMNPRSTUVWXYZ", map(int, "012345678912345678123457923456789"), strict=True))
_VIN_WEIGHTS = (8, 7, 6, 5, 4, 3, 2, 10, 0, 9, 8, 7, 6, 5, 4, 3, 2)

_REMARKS, _ARTICLES = with_abroad("remarks"), word_list("articles")
_BEFORE_CODE = word_list("before_code")
_NOT_NAMES = word_list("not_names")
_CAPTIONS, _NOT_PEOPLE = word_list("captions"), word_list("not_people")
_ALSO_SURNAMES = word_list("captions_and_surnames")

_DIGIT = lazy(r"\d")
_NUMBERED = lazy(r"(?<!line)(?<!line )(?<!address)(?<!address )\d|\d\d", re.IGNORECASE)
_WORD = lazy(r"[^\W\d_]+(?:'s)?")
_DATE = lazy(r"(?:19|20)\d\d([-.])[01]?\d\1[0-3]?\d(?: \d\d)?|[0-3]?\d([-.])[0-3]?\d\2(?:19|20)\d\d")
_EXTENSION = lazy(r" ?(?:x|ext\.?) ?\d+\Z", re.IGNORECASE)
# A date and a time, round thousands, a Social Security number, and the groups of a card or an Aadhaar number.
_OTHER_NUMBER = lazy(
    r"(?:19|20)\d\d([-./ ])[01]\d\1[0-3]\d|[0-3]\d([-./ ])[0-3]\d\2(?:19|20)\d\d|[1-9].*000\Z"
    r"|0?123456789|\d{3}([-. ])\d\d\3\d{4}\Z|[1-9]\d{3}([- ])\d{4}\4\d{4}"
)
_DECIMAL = lazy(r"\+?\d+\.\d+|(?:\d{1,3}\.){3}\d{1,3}")
_EXPRESSION = lazy(r"[(\[{]|^[A-Za-z_]\w*+\.[A-Za-z_]")
_PLACE_OR_VERSION = lazy(r"(?:\.{0,2}|~)/[a-z.][\w.-]*+/|\w++://|arn:|projects/|v?\d{1,4}\.\d{1,3}\.\d")
_PREDICATE = lazy(
    r"(?:is|isn't|was|has|does|doesn't|can't|may[ ]not|not|too)[ ][a-z]"
)  # what a field's error says of it
_SPECIFICATION = lazy(
    r"(?i:(?:aes|sha|rsa|md|base|utf|pbkdf|argon|hmac|oauth)-?\d{1,4}(?:id)?(?:-[a-z]{3,12}){0,2}"
    r"|\d{1,4}-(?:bit|byte|character|digit)s?)|(?:required|nullable|sometimes)\|[\w:,|]+"
)
_CAMEL_CASE = lazy(r"[a-z]{2}(?<!Mac)[A-Z]")  # but McKay, DeShawn and MacLeod are names
_UUID = lazy(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def _mailbox(value: str) -> bool:
    local, _, domain = value.lower().partition("@")
    ending = domain.rpartition(".")[2]
    return (
        ending not in _FILE_TYPES
        and not (local in _BEFORE_CODE and len(ending) > 3)
        and local not in _SYSTEM_MAILBOXES
        and not re.match(r"v?\d+\.\d+\.", domain)  # a package and its version
        and not domain.endswith(".gserviceaccount.com")
    )


def _dialable(value: str) -> bool:
    """Only the length is judged: the numbers that are set aside for tests and fiction are not assigned."""
    digits = "".join(_DIGIT.findall(_EXTENSION.sub("", value)))
    return _has_possible_length(digits[:4], len(digits))


@lru_cache(maxsize=4096)
def _has_possible_length(start: str, length: int) -> bool:
    """Four digits hold the country code and any trunk prefix. The rest do not matter, which makes this cacheable."""
    import phonenumbers

    try:
        number = phonenumbers.parse(f"+{start}".ljust(length + 1, "5"))
    except phonenumbers.NumberParseException:
        return False
    return phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE


def _not_date(value: str) -> bool:
    return not _DATE.fullmatch(value)


def _phone_digits(value: str) -> bool:
    value = _EXTENSION.sub("", value)
    return 7 <= len(_DIGIT.findall(value)) <= 15 and _not_date(value) and not _DECIMAL.fullmatch(value)


def _phone_like(value: str) -> bool:
    """Stricter, for a number whose label is weak or absent."""
    digits = len(_DIGIT.findall(_EXTENSION.sub("", value)))
    return 8 <= digits <= 14 and _phone_digits(value) and not _OTHER_NUMBER.match(value) and _not_counting(value)


def _not_counting(value: str) -> bool:
    """Unlike the heading of a hex dump or a calendar: 01 02 03 04 05."""
    groups = [int(group) for group in re.findall(r"\d+", value)]
    return len(groups) < 4 or len({second - first for first, second in pairwise(groups)}) > 1


def _mostly_digits(value: str) -> bool:
    return len(_DIGIT.findall(value)) * 2 > len(value) and len(set(value) - set(" .-")) > 1


def _public_ip(value: str) -> bool:
    try:
        address = ip_address(value)
    except ValueError:
        return False
    return any(address in net for net in _DOCUMENTATION) or (address.is_global and not address.is_multicast)


def _public_ip_unlike_version(value: str) -> bool:
    """Versions start with small numbers or end in zero, which about one address in 200 does."""
    major, minor, patch, build = map(int, value.split("."))
    return not (build == 0 or max(major, minor, patch) <= 25) and _public_ip(value)


def _random_groups(value: str) -> bool:
    return len(value) >= 30 and not value.replace(":", "").isdigit() and _public_ip(value)


def _iban(value: str) -> bool:
    from stdnum import iban

    # The registry gives each country's layout. National check digits would reject the usual test accounts.
    return iban.is_valid(value, check_country=False)


def _vin(value: str) -> bool:
    total = sum(_VIN_VALUES.get(char, 0) * weight for char, weight in zip(value, _VIN_WEIGHTS, strict=True))
    return value[8] == "0123456789X"[total % 11]


def _words(value: str) -> list[str]:
    return _WORD.findall(value[:400].lower())


def _caption(value: str) -> bool:
    """Only the words that forms label their fields with: "Address line 2", but not "Apartment 2"."""
    words = _words(value)
    return bool(words) and _CAPTIONS.issuperset(words) and not _NUMBERED.search(value)


def _place(value: str) -> bool:
    return _REMARKS.isdisjoint(set(_words(value)) - {"field"}) and not _caption(value)


def _not_remark(value: str) -> bool:
    """A long text is content whatever words it has; a short one may be an error message or a field's description."""
    words = _words(value)
    if _PREDICATE.match(value) and len(words) <= 12:
        return False
    return len(words) > 12 or (_REMARKS.isdisjoint(words) and _ARTICLES.isdisjoint(words[:1]) and not _caption(value))


def _name(value: str) -> bool:
    words = _words(value)
    common = [word for word in words if word in _NOT_NAMES and (len(word) > 1 or word == words[0])]
    if common or len(value) < 2 or len(words) > 6 or (_caption(value) and value.lower() not in _ALSO_SURNAMES):
        return False
    return _REMARKS.isdisjoint(words) and not _CAMEL_CASE.search(value) and not _PREDICATE.match(value)


def _personal_name(value: str) -> bool:
    """Unlike an organisation, a mailing or an event such as "Trial Started"."""
    words = _words(value)
    is_event = len(words[-1]) > 6 and words[-1].endswith("ed") and sort_of(key_of(words[-1])) is Sort.WORD
    return not is_event and _NOT_PEOPLE.isdisjoint(words) and _name(value)


def _random(value: str) -> bool:
    """Unlike words joined by dashes."""
    return _DIGIT.search(value) is not None or not value.islower()


def _password(value: str) -> bool:
    return not (_PLACE_OR_VERSION.match(value) or _SPECIFICATION.fullmatch(value)) and (
        " " not in value or _not_remark(value)
    )


def _bare_password(value: str) -> bool:
    return re.search(r"[\d!@#$%^]", value) is not None and not _EXPRESSION.search(value) and _password(value)


def _token(value: str) -> bool:
    return _DIGIT.search(value) is not None and not value.isdigit() and not _UUID.match(value) and _password(value)


_CHECKS: dict[str, Check] = {
    "bare_password": _bare_password,
    "dialable": _dialable,
    "given_name": lambda value: key_of(value) in GIVEN,
    "hardware": lambda value: bool(value.strip("0:.-") and value.strip("fF:.-")),
    "iban": _iban,
    "long_enough": lambda value: 15 <= sum(map(str.isalnum, value)) <= 34,  # for an IBAN
    "mailbox": _mailbox,
    "mostly_digits": _mostly_digits,
    "name": _name,
    "not_counting": _not_counting,
    "not_date": _not_date,
    "not_remark": _not_remark,
    "not_zero": lambda value: bool(value.strip("0.,+- ")),
    "password": _password,
    "personal_name": _personal_name,
    "phone_digits": _phone_digits,
    "phone_like": _phone_like,
    "place": _place,
    "public_ip": _public_ip,
    "public_ip_unlike_version": _public_ip_unlike_version,
    "random": _random,
    "random_groups": _random_groups,
    "token": _token,
    "vin": _vin,
}


@cache
def check_named(name: str) -> Check:
    """A name in this module, ``module.function`` in ``detection/validators``, or a ``stdnum`` module."""
    if "." not in name:
        return _CHECKS[name]
    if not name.startswith("stdnum."):
        module, function = name.split(".")
        check: Check = getattr(import_module(f"leakward.detection.validators.{module}"), function)
        return check
    is_valid = import_module(name).is_valid
    return lambda value: bool(is_valid(value.replace(" ", "").replace("-", "")))
