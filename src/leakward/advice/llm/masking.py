"""Makes a text fit to be stored and printed: one line, without personal values or the endpoint's credentials."""

import re
from collections.abc import Iterable

from leakward.detection import Detector, mask
from leakward.policy.settings import Policy

_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_SHORTEST_SECRET = 8  # characters; local servers are given keys like "x" or "ollama", which are words too


class Masker:
    def __init__(self, policy: Policy, secrets: Iterable[str]) -> None:
        self._detector, self._floor = Detector(policy.detection), policy.min_confidence.rank
        self._secrets = [
            re.compile(re.escape(secret) if len(secret) >= _SHORTEST_SECRET else rf"(?<!\w){re.escape(secret)}(?!\w)")
            for secret in secrets
        ]

    def __call__(self, text: str) -> str:
        # What is invisible goes first, or it could hide a value from the rules.
        text = "".join(char for char in _TERMINAL_CODE.sub("", text) if char.isprintable() or char.isspace())
        for secret in self._secrets:
            text = secret.sub("***", text)
        # Some values are known by their lines, and others only once their lines are joined.
        return self._without_values(" ".join(self._without_values(text).split()))

    def _without_values(self, text: str) -> str:
        for found in reversed(self._detector.find(text)):
            if found.confidence.rank >= self._floor:
                text = text[: found.start] + mask(text[found.start : found.end], found.category) + text[found.end :]
        return text
