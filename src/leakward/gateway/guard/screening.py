"""Takes the parts of one call through the scanner and the policy."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from leakward.gateway.guard import multipart, pieces, scalars
from leakward.gateway.guard.echoes import Echo, Known, Part
from leakward.gateway.guard.judging import Call, Judge, Subject
from leakward.gateway.guard.scalars import Scalar, Spot
from leakward.gateway.guard.scanning import CLEAN, Scan, Scanner
from leakward.gateway.guard.shapes import NOTHING_OPAQUE, Path, Shape
from leakward.gateway.tokens import Held, Tokens, redaction
from leakward.gateway.verdict import Ruling, Uninspected, Verdict
from leakward.inspection.names import telling_values
from leakward.model.flow import Flow
from leakward.payloads import Reading, read_body, read_header, read_parsed, read_target
from leakward.policy.lock import Lock, SpotKey
from leakward.policy.settings import Policy, Treatment


class Guard:
    """Serves any number of calls, from any thread."""

    def __init__(
        self, policy: Policy, lock: Lock | None = None, key: bytes | None = None, dry_run: bool = False
    ) -> None:
        """Without a ``key``, tokens differ from one guard to the next."""
        self.policy, self.lock, self.dry_run = policy, lock or Lock(), dry_run
        self.scanner, self.judge = Scanner(policy), Judge(policy, self.lock)
        self._key = key or secrets.token_bytes(32)

    def tokens(self, caller: str = "", earlier: Iterable[tuple[str, Held]] = ()) -> Tokens:
        """``earlier`` are those of the same conversation."""
        return Tokens(self._key, caller, earlier)

    def screen(self, call: Call, tokens: Tokens | None = None) -> "Screening":
        """``tokens`` gains those that the call is given. The values that it already has are looked for too."""
        return Screening(self, call, self.tokens() if tokens is None else tokens)


class Screening:
    """Each method gives back what may be sent: the very same object if nothing changes. Send nothing if blocked."""

    def __init__(self, guard: Guard, call: Call, tokens: Tokens) -> None:
        self.tokens = tokens
        self._guard, self._call = guard, call
        self._known = Known()
        for token, held in tokens:
            # The agent saw only the token, so its own "Mark" or "Page" is another word, and no reason for a block.
            if not (call.mcp_arguments and held.value.isalpha()):
                self._known.add(held.value, held)
            if call.restores:
                self._known.add(token, held)
        self._judged: dict[Subject, tuple[Flow, Treatment]] = {}
        self._counts: Counter[tuple[Subject, bool]] = Counter()
        self._uninspected: dict[Uninspected, None] = {}

    def body(
        self, data: bytes, content_type: str = "", encoding: str = "", shape: Shape = NOTHING_OPAQUE, path: Path = ()
    ) -> bytes:
        """What still has a content encoding can be read, but not rewritten."""
        with self._failing_closed():
            if not encoding and not path and (parts := multipart.split(data, content_type)):
                rehearsal = self._guard.screen(self._call)  # a file's name comes before the values that it may repeat
                rehearsal._known = self._known
                for part in parts:
                    rehearsal._multipart(part, shape)
                screened = [self._multipart(part, shape) for part in parts]
                return data if screened == [part.raw for part in parts] else b"".join(screened)
            if not encoding and (text := _text(data)) is not None:
                typed = any(word in content_type.lower() for word in ("csv", "tab-separated", "urlencoded", "xml"))
                read = partial(_placed_body, data, content_type, "", path)
                result = self._document(text, shape, path, read if typed else None)
                return data if result is text else result.encode(errors="surrogatepass")
            reading = _placed_body(data, content_type, encoding, path)
            self._rewrite(
                "", [Part(0, 0, self._guard.scanner.reading(reading, self._call.recipient.vendor, list), list)]
            )
        return data

    def document(self, source: str, shape: Shape = NOTHING_OPAQUE, path: Path = ()) -> str:
        """JSON, JSON Lines or any other text. ``path`` goes in front of its fields' names, and not of the shape's."""
        with self._failing_closed():
            return self._document(source, shape, path, None)
        return source

    def passage(self, text: str, start: int, end: int, path: Path) -> tuple[str, int]:
        """Judges one stretch of a longer text. Gives it, and its end, which moves on past a value that lies across."""
        with self._failing_closed():
            locate = partial(scalars.whole_text, text, path)
            reading = read_parsed(text, path, path[-1:], len(text))
            scan = self._guard.scanner.reading(reading, self._call.recipient.vendor, locate)
            for spot in sorted(spot for hit in scan.hits for spot in hit.spots):
                end = spot.end if spot.start < end < spot.end else end
            edits = self._edits(text, [Part(0, len(text), scan.within(start, end), locate)], range(start, end))
            end = max([end, *(spot.end for spot, _ in edits)])
            return _spliced(text[:end], edits, start), end
        return "", end

    def header(self, name: str, value: str) -> str:
        return self._repeated(value, ("header", name.lower()), partial(read_header, name, value))

    def target(self, target: str) -> str:
        """A URL's path and query. A token's brackets come back as they are."""
        return self._repeated(target, ("url",), partial(read_target, target))

    def unreadable(self, kind: str, field: str, detail: str) -> None:
        """For content that only the caller knows to be out of reach."""
        accepted = SpotKey(kind, f"{self._call.host} {field}".strip()) in self._guard.lock.blind_spots
        passes = kind == "opaque_content" and (accepted or not self._guard.policy.gateway.blocks_uninspected)
        self._uninspected[Uninspected(kind, field, detail, not passes)] = None

    def verdict(self) -> Verdict:
        rulings = []
        for (subject, stuck), count in self._counts.items():
            flow, treated = self._judged[subject]
            rulings.append(Ruling(flow, Treatment.BLOCK if stuck else treated, count, stuck))
        call, vendor = self._call, self._call.recipient.vendor
        return Verdict(
            vendor=vendor.id,
            host=call.host,
            sender=call.sender or self._guard.policy.sender,
            purpose=call.purpose or vendor.purpose,
            rulings=tuple(rulings),
            uninspected=tuple(self._uninspected),
            dry_run=self._guard.dry_run,
        )

    @contextmanager
    def _failing_closed(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._failed(error)

    def _failed(self, error: Exception) -> None:
        """Its message may quote the payload."""
        self.unreadable("internal_error", "body", f"Leakward failed with {type(error).__name__}")

    def _multipart(self, part: multipart.Part, shape: Shape) -> bytes:
        head = self.body(part.head, path=(part.name, "filename")) if part.head.strip(b"\r\n") else part.head
        return part.delimiter + head + self.body(part.content, part.content_type, "", shape, (part.name,))

    def _repeated(self, text: str, path: Path, read: Callable[[], Reading]) -> str:
        try:
            scan = self._guard.scanner.text(text, path, read, self._call.recipient.vendor)
            if scan is CLEAN and not self._known.traces(text):
                return text
            return self._rewrite(text, [Part(0, len(text), scan, partial(scalars.whole_text, text, path))])
        except Exception as error:
            self._failed(error)
        return text

    def _document(self, source: str, shape: Shape, path: Path, read: Callable[[], Reading] | None) -> str:
        scanner, vendor = self._guard.scanner, self._call.recipient.vendor
        try:
            cut = pieces.cut(source)
        except (ValueError, RecursionError):
            locate = partial(scalars.whole_text, source, path)
            reading = read() if read else read_parsed(source, path, path[-1:], len(source))
            return self._rewrite(source, [Part(0, len(source), scanner.reading(reading, vendor, locate), locate)])
        parts = []
        for piece in cut:
            scan = scanner.piece(source, piece, path, shape, vendor)
            parts.append(Part(piece.start, piece.end, scan, partial(_scalars_of, source, piece, path, scan)))
        return self._rewrite(source, parts)

    def _rewrite(self, source: str, parts: list[Part]) -> str:
        changes = self._edits(source, parts, range(len(source)))
        return _spliced(source, changes) if changes else source

    def _edits(self, source: str, parts: list[Part], stretch: range) -> list[tuple[Spot, str]]:
        edits: dict[Spot, str | None] = {}
        for offset, _, scan, _ in parts:
            for field, item in scan.unread:
                self.unreadable(item.kind, field, item.detail)
            for held, field, spots in scan.hits:
                replacement = self._treat(held, field, len(spots))
                for spot in spots:
                    place = spot.moved(offset)
                    edits[place] = edits.get(place) or replacement
                self._known.add(held.value, held)
        for echo in self._known.echoes(source, parts, list(edits)) if self._known.held else ():
            if echo.spot is None:
                self._echo(echo)
            elif echo.spot.start in stretch:
                edits[echo.spot] = self._echo(echo)
        if not edits or self._guard.dry_run:
            return []
        return sorted([(spot, text) for spot, text in edits.items() if text is not None], key=_leftmost_longest)

    def _echo(self, echo: Echo) -> str | None:
        text, held = echo.text, self._known.held[echo.text]
        field = self._guard.scanner.field(echo.path, telling_values([(held.value, echo.path)]))
        replacement = self._treat(held, field, 1 if echo.spot else 0)
        if text == held.value:
            return replacement
        return None if replacement == text else replacement or held.value

    def _treat(self, held: Held, field: str, places: int) -> str | None:
        """Counts the value, and gives what goes in its place."""
        subject = Subject(held.category, held.variant, field)
        if subject not in self._judged:
            self._judged[subject] = self._guard.judge(self._call, subject)
        treated = self._judged[subject][1]
        rewrites = treated in (Treatment.TOKENIZE, Treatment.REDACT)
        self._counts[subject, rewrites and not places] += max(places, 1)
        if not rewrites or not places or self._guard.dry_run:
            return None
        return self.tokens.issue(held) if treated is Treatment.TOKENIZE else redaction(held.category)


def _text(data: bytes) -> str | None:
    try:
        return None if b"\0" in data or data.startswith(b"%PDF-") else data.decode()
    except UnicodeDecodeError:
        return None


def _placed_body(data: bytes, content_type: str, encoding: str, path: Path) -> Reading:
    leaves, unread = read_body(data, content_type, encoding)
    return Reading(
        [leaf._replace(path=(*path, *leaf.path)) for leaf in leaves],
        [item._replace(path=(*path, *item.path)) for item in unread],
    )


def _scalars_of(source: str, piece: pieces.Piece, prefix: Path, scan: Scan) -> list[Scalar]:
    return scalars.in_json(source[piece.start : piece.end], (*prefix, *piece.path), scan.hidden)


def _leftmost_longest(change: tuple[Spot, str]) -> tuple[int, int]:
    return change[0].start, -change[0].end


def _spliced(source: str, changes: list[tuple[Spot, str]], position: int = 0) -> str:
    result: list[str] = []
    for spot, text in changes:
        if spot.end > position:
            result += source[position : spot.start], spot.spell(text)
            position = spot.end
    return "".join((*result, source[position:]))
