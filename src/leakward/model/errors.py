"""The one error that is the user's to fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Bad usage, config or input. The message says what is wrong, where, and what to do."""


class TooLargeError(InputError):
    """Input over a limit that a server has set."""


def nearest(word: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid word closest to a mistyped one."""
    spellings = {choice.lower(): choice for choice in valid}
    close = get_close_matches(word[:80].lower(), sorted(spellings), n=1, cutoff=0.6)
    if close:
        return f"Did you mean '{spellings[close[0]]}'?"
    if len(spellings) <= 16:
        return f"Use one of: {', '.join(spellings.values())}."
    return f"The nearest is '{spellings[get_close_matches(word[:80].lower(), sorted(spellings), n=1, cutoff=0)[0]]}'."


def missing_extra(what: str, extra: str) -> InputError:
    install = f"pip install '/path/to/leakward[{extra}]' (the checkout that Leakward came from)"
    return InputError(f"{what} needs the extra '{extra}'. Install it with: {install}.")
