"""Restores tokens across the parsed events of a stream, and judges the events if asked."""

from collections.abc import Callable
from functools import partial

from leakward.gateway.apis import DIALECTS, REPLY, Delta, Json
from leakward.gateway.apis.interface import Channel, parsed
from leakward.gateway.guard import Screening
from leakward.gateway.guard.shapes import parse_path
from leakward.gateway.replies.documents import out_of_reach, spelled
from leakward.gateway.replies.holding import HeldText
from leakward.gateway.replies.restoring import GrowingText, Restorer
from leakward.gateway.tokens import Tokens
from leakward.gateway.verdict import Verdict


class _Flow:
    """One channel's text: judged, then restored."""

    def __init__(self, delta: Delta, restored: GrowingText, held: HeldText | None) -> None:
        self.carrier, self.held, self._restored = delta.carrier, held, restored

    def feed(self, piece: str) -> str:
        return self._restored.feed(self.held.feed(piece) if self.held else piece)

    def pause(self) -> str:
        return self._restored.feed(self.held.pause()) if self.held else ""

    def close(self) -> str:
        return self._restored.feed(self.held.close() if self.held else "") + self._restored.close()


class EventRewriter:
    def __init__(self, tokens: Tokens, inspect: Callable[[], Screening] | None = None) -> None:
        self.verdicts: list[Verdict] = []
        """Of each part that held something. Send nothing more once one is blocked."""
        self.restorer, self._inspect = Restorer(tokens), inspect
        self._flows: dict[Channel, _Flow] = {}
        self._latest: dict[str, Channel] = {}
        self._noted: set[tuple[str, str]] = set()

    @property
    def held(self) -> int:
        return sum(flow.held.size for flow in self._flows.values() if flow.held)

    def feed(self, event: Json, has_token: bool = True) -> tuple[list[Json], bool]:
        """The events to send, of which this one is the last, and whether this one has changed. It is used up."""
        dialects = [dialect for dialect in DIALECTS if dialect.key in event]
        deltas = [delta for dialect in dialects for delta in dialect.deltas(event)]
        ended = [prefix for dialect in dialects for prefix in dialect.ended(event)]
        ended += [()] if event.get("error") or event.get("type") == "error" else []
        pieces = [delta.holder[delta.key] for delta in deltas]
        for delta in deltas:
            delta.holder[delta.key] = ""
        rest = self._judged(event) if self._inspect else event
        rest = self.restorer.node(rest, REPLY) if has_token else rest
        changed = rest is not event and rest != event
        texts, before = self._texts(deltas, pieces, ended)
        if changed:
            deltas = self._same_places(deltas, event, rest)
        for delta, text in zip(deltas, texts, strict=True):
            delta.holder[delta.key] = text
        return [*before, rest if changed else event], changed or texts != pieces

    def close(self) -> list[Json]:
        flows, self._flows = self._flows, {}
        return [flow.carrier(text) for flow in flows.values() if (text := flow.close())]

    def note(self, screening: Screening) -> None:
        if (verdict := screening.verdict()).rulings or verdict.uninspected:
            self.verdicts.append(verdict)

    def _texts(self, deltas: list[Delta], pieces: list[str], ended: list[Channel]) -> tuple[list[str], list[Json]]:
        """What goes in each delta's place, and the events that carry what other channels held back."""
        texts, before = [], []
        places = {delta.channel: place for place, delta in enumerate(deltas)}
        for delta, piece in zip(deltas, pieces, strict=True):
            latest, self._latest[delta.channel[0]] = self._latest.get(delta.channel[0]), delta.channel
            if latest in self._flows and latest not in places and (text := self._flows[latest].pause()):
                before.append(self._flows[latest].carrier(text))
            texts.append(self._flow(delta).feed(piece))
        for prefix in ended:
            for channel in [channel for channel in self._flows if channel[: len(prefix)] == prefix]:
                flow = self._flows.pop(channel)
                text = flow.close()
                if channel in places:
                    texts[places[channel]] += text
                elif text:
                    before.append(flow.carrier(text))
        return texts, before

    def _flow(self, delta: Delta) -> _Flow:
        if (flow := self._flows.get(delta.channel)) is None:
            held = HeldText(partial(self._passage, self._inspect, delta.field)) if self._inspect else None
            flow = self._flows[delta.channel] = _Flow(delta, GrowingText(self.restorer), held)
        flow.carrier = delta.carrier
        return flow

    @staticmethod
    def _same_places(deltas: list[Delta], event: Json, copy: Json) -> list[Delta]:
        twins: dict[int, Json] = {}
        pairs: list[tuple[object, object]] = [(event, copy)]
        for node, twin in pairs:
            if isinstance(node, dict) and isinstance(twin, dict):
                twins[id(node)] = twin
                pairs += ((value, twin.get(key)) for key, value in node.items())
            elif isinstance(node, list) and isinstance(twin, list):
                pairs += zip(node, twin, strict=True)
        return [delta._replace(holder=twins[id(delta.holder)]) for delta in deltas]

    def _judged(self, event: Json) -> Json:
        assert self._inspect
        screening, source = self._inspect(), spelled(event)
        for item in out_of_reach(event):
            if item not in self._noted:
                self._noted.add(item)
                screening.unreadable("opaque_content", *item)
        result = screening.document(source, REPLY)
        self.note(screening)
        return event if result is source else parsed(result) or {}

    def _passage(
        self, inspect: Callable[[], Screening], field: str, text: str, start: int, end: int
    ) -> tuple[str, int]:
        screening = inspect()
        result = screening.passage(text, start, end, parse_path(field))
        self.note(screening)
        return result
