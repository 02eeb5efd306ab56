"""What an entry says about a verdict: what really left, in words that hold no value."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

from leakward.catalog.detection import DetectionSettings
from leakward.detection import Detector
from leakward.gateway.evidence.chain import encode
from leakward.gateway.verdict import Outcome, Verdict
from leakward.inspection.names import HIDDEN, Names
from leakward.payloads import read_text
from leakward.policy.settings import Treatment

MOST_FIELDS = 500
_LONGEST_TEXT = 256
_REMEMBERED, _MOST_REMEMBERED = 256, 16  # verdicts, and rulings in each
_LONG_NUMBER = re.compile(r"\d(?:[-_ ]?\d){8,}")
_SENT_AS = {Treatment.FORWARD: "raw", Treatment.TOKENIZE: "token", Treatment.REDACT: "redacted"}


class Describer:
    def __init__(self, settings: DetectionSettings) -> None:
        self._detector = Detector(settings)
        names = Names(self._detector, settings)
        self._host = lru_cache(maxsize=256)(lambda host: names.host(host[:_LONGEST_TEXT])[0])
        self._clean = lru_cache(maxsize=4096)(self._without_values)
        self._described: dict[object, tuple[str, Verdict]] = {}

    def __call__(self, verdict: Verdict, face: str, operation: str, direction: str) -> str:
        """As JSON. Most calls of one application get one of a few verdicts."""
        if len(verdict.rulings) > _MOST_REMEMBERED or verdict.uninspected:
            return encode(self._fields(verdict, face, operation, direction))
        rulings = [(id(each.flow), each.treatment, each.count) for each in verdict.rulings]
        parties = verdict.vendor, verdict.host, verdict.sender, verdict.purpose
        key = face, operation, direction, verdict.dry_run, *parties, *rulings
        if (known := self._described.get(key)) is None:
            if len(self._described) >= _REMEMBERED:
                self._described.clear()
            # The verdict is kept, so that the ids of its flows stay theirs.
            known = self._described[key] = encode(self._fields(verdict, face, operation, direction)), verdict
        return known[0]

    def _fields(self, verdict: Verdict, face: str, operation: str, direction: str) -> dict[str, Any]:
        intended, outcome = verdict.intended, verdict.outcome
        return {
            "face": self._safe(face),
            "operation": self._safe(operation),
            "direction": self._safe(direction),
            "vendor": self._host(verdict.vendor),
            "host": self._host(verdict.host),
            "sender": self._safe(verdict.sender),
            "purpose": self._safe(verdict.purpose),
            "outcome": outcome,
            "intended": intended,
            "dry_run": verdict.dry_run,
            "flows": self._flows(verdict, outcome is Outcome.BLOCKED) if verdict.rulings else (),
            "uninspected": self._uninspected(verdict, outcome is Outcome.BLOCKED) if verdict.uninspected else (),
        }

    def _flows(self, verdict: Verdict, blocked: bool) -> list[dict[str, Any]]:
        counts: dict[tuple[Any, ...], int] = {}
        for index, ruling in enumerate(verdict.rulings):
            flow = ruling.flow
            field = self._safe(flow.field) if index < MOST_FIELDS else HIDDEN
            key = flow.data, flow.variant, field, flow.country, flow.purpose, flow.status, flow.rule, ruling.treatment
            counts[key] = counts.get(key, 0) + ruling.count
        return [
            {
                "data": data,
                "variant": variant,
                "field": field,
                "count": count,
                "country": country,
                "purpose": self._safe(purpose),
                "status": status,
                "rule": self._safe(rule),
                "treatment": treatment,
                "sent": "nothing" if blocked else "raw" if verdict.dry_run else _SENT_AS[treatment],
            }
            for (data, variant, field, country, purpose, status, rule, treatment), count in counts.items()
        ]

    def _uninspected(self, verdict: Verdict, blocked: bool) -> list[dict[str, Any]]:
        counts = Counter(
            (self._safe(item.kind), self._safe(item.field) if index < MOST_FIELDS else HIDDEN)
            for index, item in enumerate(verdict.uninspected)
        )
        sent = "nothing" if blocked else "raw"
        return [{"kind": kind, "field": field, "count": n, "sent": sent} for (kind, field), n in counts.items()]

    def _safe(self, text: str | None) -> str | None:
        # A long text is not cut, since half of a value is no longer found.
        return text and (self._clean(text) if len(text) <= _LONGEST_TEXT else HIDDEN)

    def _without_values(self, text: str) -> str:
        for found in reversed(self._detector.find(text)):
            text = text[: found.start] + HIDDEN + text[found.end :]
        text = _LONG_NUMBER.sub(HIDDEN, text)
        encoded = any(self._detector.find(leaf.text, leaf.keys) for leaf in read_text(text).leaves)
        return HIDDEN if encoded else text
