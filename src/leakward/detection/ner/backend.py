"""What each kind of model must offer."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Guess(NamedTuple):
    start: int
    end: int
    category: str
    score: float


class Backend(Protocol):
    window: int
    """How many tokens it is given at once."""
    threshold: float
    """The least score that counts, unless the config sets one."""

    def token_starts(self, text: str) -> list[int]: ...

    def guess(self, texts: Sequence[str], threshold: float) -> list[list[Guess]]:
        """For one batch of texts that each fit a window. Guesses under the threshold may be among them."""
