"""Tells the operator what happened, without letting a busy client flood the log."""

import contextlib
import time
from collections.abc import Callable, Mapping

from leakward.gateway.verdict import Outcome, Verdict
from leakward.policy.settings import Treatment

_WINDOW_SECONDS = 60
_MOST_MESSAGES = 30


class Console:
    """Within a minute, each message is given once, and only so many in all."""

    def __init__(self, say: Callable[[str], None], clock: Callable[[], float] = time.monotonic) -> None:
        self._say, self._clock = say, clock
        self._since = clock()
        self._told: set[str] = set()
        self._untold = 0

    def tell(self, message: str) -> None:
        if self._clock() - self._since >= _WINDOW_SECONDS:
            self.flush()
        if message in self._told or len(self._told) >= _MOST_MESSAGES:
            self._untold += 1
        else:
            self._told.add(message)
            self.say(message)

    def say(self, message: str) -> None:
        """At any rate. A closed log must not stop calls."""
        with contextlib.suppress(OSError):
            self._say(message)

    def loop_error(self, _loop: object, event: Mapping[str, object]) -> None:
        """The event loop's own report would quote the exception, which may quote a call."""
        self.tell(f"error: {type(event.get('exception')).__name__}")

    def flush(self) -> None:
        if self._untold:
            self.say(f"repeated or further messages not shown: {self._untold:,}.")
        self._since, self._told, self._untold = self._clock(), set(), 0

    def verdict(self, verdict: Verdict, subject: str) -> None:
        if verdict.intended is Outcome.BLOCKED:
            done = "dry run: would block" if verdict.dry_run else "blocked"
            self.tell(" ".join([f"{done} {subject}:", *verdict.reasons()[:5], *verdict.remedies()[:5]]))
        elif verdict.dry_run:
            for ruling in verdict.rulings:
                if ruling.treatment is not Treatment.FORWARD:
                    flow = ruling.flow
                    self.tell(f"dry run: would {ruling.treatment} {flow.data} in {flow.field} of {subject}.")
