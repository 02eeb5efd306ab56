"""Finds the values in one piece of a call, and where each can be replaced. The policy has no say yet."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Sequence, Set
from hashlib import sha256
from threading import Lock
from typing import NamedTuple

from leakward.catalog.vendors import Vendor
from leakward.detection import Detector
from leakward.gateway.guard import scalars, spellings
from leakward.gateway.guard.pieces import Piece
from leakward.gateway.guard.scalars import Scalar, Spot
from leakward.gateway.guard.shapes import Path, Shape, Steps
from leakward.gateway.tokens import Held
from leakward.inspection.credentials import not_own
from leakward.inspection.names import HIDDEN, Names, telling_values
from leakward.model.detection import Detection
from leakward.payloads import ITEM, Leaf, Reading, Unread, read_parsed
from leakward.policy.settings import Policy

_REMEMBERED = 4_000_000  # bytes, roughly
_AS_IT_IS = frozenset(["json"])
_SHORT = 128  # characters; such a text is its own key
_ENTRY = 400  # bytes for a scan, and again for each of its values


class Hit(NamedTuple):
    held: Held
    field: str
    spots: tuple[Spot, ...]
    """Empty if it cannot be replaced."""


class Scan(NamedTuple):
    hits: tuple[Hit, ...] = ()
    unread: tuple[tuple[str, Unread], ...] = ()
    """Each with its field."""
    hidden: frozenset[Steps] = frozenset()
    decoded: tuple[tuple[Path, str], ...] = ()
    """Texts that do not stand in it as they are."""

    def within(self, start: int, end: int) -> "Scan":
        """A value that has no place could be anywhere, so it stays."""
        hits = [
            hit._replace(spots=spots)
            for hit in self.hits
            if (spots := tuple(spot for spot in hit.spots if spot.end > start and spot.start < end)) or not hit.spots
        ]
        return self._replace(hits=tuple(hits))


CLEAN = Scan()

_Found = dict[tuple[Path, str], list[Detection]]


class Scanner:
    """May be shared by threads."""

    def __init__(self, policy: Policy) -> None:
        self._floor = policy.min_confidence.rank
        self._detector = Detector(policy.detection)
        self._names = Names(self._detector, policy.detection)
        self._scans: OrderedDict[object, Scan] = OrderedDict()
        self._weight = 0
        self._lock = Lock()

    def piece(self, source: str, piece: Piece, prefix: Path, shape: Shape, vendor: Vendor) -> Scan:
        """Spots count from the piece's start. Each turn resends a conversation, so its messages are remembered."""
        text = source[piece.start : piece.end]

        def scan() -> Scan:
            hidden = set(piece.taken)
            node = shape.without_opaque(piece.node, piece.path, hidden)
            path, keys = (*prefix, *piece.path), tuple(key for key in piece.path if key != ITEM)
            found = self.reading(
                read_parsed(node, path, keys, len(text)), vendor, lambda: scalars.in_json(text, path, hidden)
            )
            return found._replace(hidden=frozenset(hidden))

        if piece.taken:  # what is around the lists seldom changes, but its values' places do
            return self._around(piece, prefix, shape, vendor, scan)
        digest = sha256(text.encode(errors="surrogatepass")).digest()
        return self._remembered((digest, prefix, piece.path, shape, vendor.id), scan)

    def _around(self, piece: Piece, prefix: Path, shape: Shape, vendor: Vendor, scan: Callable[[], Scan]) -> Scan:
        digest = sha256(repr(piece.node).encode()).digest()
        fresh: list[Scan] = []

        def first() -> Scan:
            fresh.append(scan())
            return fresh[0]

        known = self._remembered((digest, piece.taken, prefix, shape, vendor.id), first)
        return scan() if known.hits and not fresh else known

    def text(self, text: str, path: Path, read: Callable[[], Reading], vendor: Vendor) -> Scan:
        """Of a header or a URL, which a client sends again and again. ``path`` stands for how it is read."""
        digest = text if len(text) <= _SHORT else sha256(text.encode(errors="surrogatepass")).digest()
        return self._remembered(
            (digest, path, vendor.id), lambda: self.reading(read(), vendor, lambda: scalars.whole_text(text, path))
        )

    def reading(self, reading: Reading, vendor: Vendor, locate: Callable[[], Sequence[Scalar]]) -> Scan:
        found: _Found = defaultdict(list)
        for leaf in reading.leaves:
            if detections := self._detector.find(leaf.text, leaf.keys):
                sure = [each for each in not_own(leaf, detections, vendor) if each.confidence.rank >= self._floor]
                known = found[self._path(leaf), leaf.text]
                known += [each for each in sure if each not in known] if known else sure
        decoded = tuple(
            (self._path(leaf), leaf.text) for leaf in reading.leaves if not _AS_IT_IS.issuperset(leaf.encodings)
        )
        if not (found or decoded or reading.unread):
            return CLEAN
        spots = _locate(found, locate()) if any(found.values()) else {}
        values = telling_values((held.value, path) for path, held in spots)
        fields = {path: self._names.field(path, values) for path in {path for path, _ in spots}}
        return Scan(
            tuple(Hit(held, fields[path], tuple(sorted(places))) for (path, held), places in spots.items()),
            tuple((self._names.field(item.path, values), item._replace(path=())) for item in reading.unread),
            decoded=decoded,
        )

    def field(self, path: Path, values: Set[str]) -> str:
        return self._names.field(path, values)

    def _path(self, leaf: Leaf) -> Path:
        """A table's header may be a first row of data."""
        is_column = leaf.encodings[-1:] == ("csv",) and leaf.path
        return (*leaf.path[:-1], HIDDEN) if is_column and not self._names.is_label(leaf.path[-1]) else leaf.path

    def _remembered(self, key: object, scan: Callable[[], Scan]) -> Scan:
        with self._lock:
            if (known := self._scans.get(key)) is not None:
                self._scans.move_to_end(key)
                return known
        result = scan()
        with self._lock:
            if key not in self._scans and _weight(result) < _REMEMBERED // 4:
                self._scans[key] = result
                self._weight += _weight(result)
            while self._weight > _REMEMBERED:
                self._weight -= _weight(self._scans.popitem(last=False)[1])
        return result


def _weight(scan: Scan) -> int:
    parts = 1 + len(scan.unread) + len(scan.hidden)
    decoded = sum(_ENTRY // 2 + len(text) for _, text in scan.decoded)
    return _ENTRY * parts + decoded + sum(_ENTRY * max(len(hit.spots), 1) + len(hit.held.value) for hit in scan.hits)


def _locate(found: _Found, places: Sequence[Scalar]) -> spellings.Spots:
    spots: spellings.Spots = defaultdict(set)
    plain = set()
    for scalar in places:
        if detections := found.get((scalar.path, scalar.text)):
            plain.add((scalar.path, scalar.text))
            for each in detections:
                spots[scalar.path, _held(scalar.text, each)].add(scalar.spot(each.start, each.end))
    encoded = {
        (path, _held(text, each)): None
        for (path, text), all_ in found.items()
        if (path, text) not in plain
        for each in all_
    }
    if encoded:
        spellings.locate(list(encoded), places, spots)
    return spots


def _held(text: str, found: Detection) -> Held:
    return Held(text[found.start : found.end], found.category, found.variant)
