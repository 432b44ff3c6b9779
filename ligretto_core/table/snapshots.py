"""A whole match as bytes: for a deal, for a device that returns, and for a save.

It travels in pieces, and nobody asks for a single one. The whole set goes out again for as long
as someone lacks it, and a receiver keeps the pieces that it has.
"""

from __future__ import annotations

import struct
from binascii import crc32

from ligretto_core import rules
from ligretto_core.cards import DECK_SIZE, NO_CARD, number
from ligretto_core.match import LOBBY, NAME_BYTES, STACK_MIN, STOPPED, TERM_STEP, WON, Match, Seat
from ligretto_core.opponents import LEVELS
from ligretto_core.rulebook import MARK
from ligretto_core.table import packets
from ligretto_core.table.replica import HISTORY_LENGTH
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto_core.table.replica import Outbox, Replica

_HEAD = "<IIIIHHHBBBBBB"
_MEMBER = "<IB"
_SEAT = "<BBBBh8s"
_HEAD_BYTES = 28
_MEMBER_BYTES = 5
_SEAT_BYTES = 14
_RULES = MARK.to_bytes(3, "little") if MARK else b""  # it ends with these
OTHER_RULES = "a match of other rules"

PIECE_BYTES = 38
PIECES_MAX = 24
PIECE_GAP_MS = 8  # a little longer than a piece takes on the cable
_REST_MS = 120
_STALE_MS = 500
_KEPT_MS = 2000


def pack(match: Match) -> bytes:
    return b"".join(_parts(match))


def _parts(match: Match) -> Iterator[bytes]:
    """None is longer than a piece."""
    where = (match.identity, match.term, match.count, match.deal, match.round_number)
    state = (match.ready, match.away, match.phase, match.paused_by)
    table = (int(match.variant), match.limit, len(match.members), len(match.seats))
    yield struct.pack(_HEAD, *(where + state + table))
    for member, serial in enumerate(match.members):
        yield struct.pack(_MEMBER, serial, match.judged[member])
    for seat in match.seats:
        player = (seat.owner, seat.level, seat.stack_size, int(seat.hints))
        yield struct.pack(_SEAT, *(player + (seat.total, pack_name(seat.name))))
    if match.phase != LOBBY:
        for at in range(0, len(match.round.data), PIECE_BYTES):
            yield bytes(match.round.data[at : at + PIECE_BYTES])
    yield _RULES


def unpack(data: bytes) -> Match:
    """Raises ValueError unless the bytes hold a match that could have been played here."""
    if _RULES:
        if not data.endswith(_RULES):
            raise ValueError(OTHER_RULES)
        data = data[: -len(_RULES)]
    _require(len(data) >= _HEAD_BYTES)
    head = struct.unpack_from(_HEAD, data)
    match = Match(head[0])
    match.term, match.count, match.deal, match.round_number = head[1:5]
    match.ready, match.away, match.phase, match.paused_by = head[5:9]
    variant, match.limit, members, seats = head[9:]
    match.variant = bool(variant)
    at = _HEAD_BYTES
    _require(match.identity > 0 and max(head[:4]) < 1 << 24 and match.round_number < 0xFF00)
    _require(match.term % TERM_STEP < members <= seats <= rules.SEATS_MAX and match.phase <= WON)
    _require(not (match.ready | match.away) >> members and match.paused_by < seats)
    _require(len(data) >= at + members * _MEMBER_BYTES + seats * _SEAT_BYTES)
    if match.phase != LOBBY:  # before the seats, which would cut up a small heap's gaps
        match.round = rules.Round(seats, match.variant)
    for member in range(members):
        serial, match.judged[member] = struct.unpack_from(_MEMBER, data, at)
        _require(serial < 1 << 24 and serial not in match.members)
        match.members.append(serial)
        at += _MEMBER_BYTES
    for _ in range(seats):
        match.seats.append(_unpack_seat(data, at, members))
        at += _SEAT_BYTES
    _require(min([match.seat_of(member) for member in range(members)]) >= 0)
    if match.phase == LOBBY:
        _require(at == len(data))
    else:
        _require(seats >= rules.SEATS_MIN and len(data) - at == len(match.round.data))
        match.round.data[:] = memoryview(data)[at:]
        _require(match.round.over == (match.phase >= STOPPED) and cards_add_up(match.round))
        _require(match.phase != WON or bool(match.winners()))
    return match


def cards_add_up(cards: rules.Round) -> bool:
    """Whether every seat has each of its 40 cards in one place, and the centre has the rest."""
    in_centre = [cards.seats] * DECK_SIZE
    for seat in range(cards.seats):
        held: list[int] = []
        for place in range(rules.HAND + 1):
            if cards.row_size < place < rules.WASTE and cards.top(seat, place) != NO_CARD:
                return False
            held += cards.cards(seat, place)
        if len(set(held)) != len(held) or len(held) + cards.in_centre(seat) != DECK_SIZE:
            return False
        if held and max(held) >= DECK_SIZE:
            return False
        stack = len(cards.cards(seat, rules.STACK))
        if stack != cards.in_stack(seat) or stack > rules.STACK_SIZE or not (stack or cards.over):
            return False
        for card in held:
            in_centre[card] -= 1
    for card in range(DECK_SIZE):
        covered = 0 if number(card) == 10 else in_centre[card + 1]
        if cards.piles(card) != in_centre[card] - covered:
            return False
    return True


def _unpack_seat(data: bytes, at: int, members: int) -> Seat:
    owner, level, stack_size, hints, total, name = struct.unpack_from(_SEAT, data, at)
    _require(owner < members and level <= len(LEVELS) and -30000 < total < rules.TARGET + 1000)
    _require(STACK_MIN <= stack_size <= rules.STACK_SIZE)
    seat = Seat(owner, level, unpack_name(name))
    seat.stack_size, seat.hints, seat.total = stack_size, bool(hints), total
    return seat


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("not a possible match")


def pack_name(name: str) -> bytes:
    """Latin-1, padded with spaces."""
    codes = [ord(letter) if 32 <= ord(letter) < 256 else ord("?") for letter in name]
    return bytes((codes + [32] * NAME_BYTES)[:NAME_BYTES])


def unpack_name(data: bytes) -> str:
    if min(data) < 32:
        raise ValueError("control character in a name")
    return "".join([chr(code) for code in data]).rstrip()


# In pieces


def _in_pieces(match: Match) -> list[bytes]:
    """It is never whole on the way, since a small heap may have no gap that is large enough."""
    pieces = [b""]
    for part in _parts(match):
        room = PIECE_BYTES - len(pieces[-1])
        pieces[-1] += part[:room]
        if len(part) > room:
            pieces.append(part[room:])
    return pieces


def _tag(pieces: list[bytes]) -> int:
    tag = 0
    for piece in pieces:
        tag = crc32(piece, tag)
    return tag & 0xFFFFFF


class Sender:
    def __init__(self, replica: Replica, outbox: Outbox) -> None:
        self._replica, self._outbox = replica, outbox
        self._edition = -1  # the replica's, when we last offered a match
        self._match: Match | None = None
        self._pieces: list[bytes] = []
        self._flags = self._tag = self._term = self._count = 0
        self._next = self._sent_at = 0

    def busy(self) -> bool:
        return self._next < len(self._pieces) and self._edition == self._replica.edition

    def offer(self, match: Match, flags: int, now: int) -> None:
        """Start sending this match, unless a set of pieces is going out or has only just gone."""
        if self._edition != self._replica.edition:
            self._edition, self._match = self._replica.edition, None
            self._sent_at = later(now, -_REST_MS)
        elif self.busy() or age(now, self._sent_at) < _REST_MS:
            return
        self._flags = flags
        if match is not self._match or self._outdated(match):
            self._match, self._term, self._count = match, match.term, match.count
            self._pieces.clear()
            self._pieces = _in_pieces(match)
            self._tag = _tag(self._pieces)
        self._next = 0

    def step(self, now: int) -> int:
        """Send the next piece if it is due. Returns when to come again."""
        if self._match and age(now, self._sent_at) >= PIECE_GAP_MS:
            packet = self._outbox.begin(packets.PIECE | self._flags, self._match)
            packet.write(self._tag, 3)
            packet.write(self._next | len(self._pieces) << 8, 2)
            packet.write_bytes(self._pieces[self._next])
            self._sent_at = now
            if self._outbox.send(now):
                self._next += 1
        return later(self._sent_at, PIECE_GAP_MS)

    def tidy(self, now: int) -> None:
        """Forget a snapshot that nobody asks for any more. A small heap needs its place."""
        if self._match and age(now, self._sent_at) > _KEPT_MS:
            self._match, self._pieces = None, []

    def _outdated(self, match: Match) -> bool:
        """An older snapshot will do while the history can carry a receiver on from it."""
        if match.count != self._count and not self._flags & packets.FROM_REFEREE:
            return True
        return match.term != self._term or match.count - self._count > HISTORY_LENGTH // 2


class Receiver:
    def __init__(self, spare: list[bytearray]) -> None:
        self._spare = spare
        self._pieces: list[bytes] = []
        self._tag = self._sender = self._heard_at = 0

    def busy(self, now: int) -> bool:
        """Whether pieces are coming in. Asking for them then would only crowd the air."""
        return len(self._pieces) > 0 and age(now, self._heard_at) < _REST_MS

    def take(self, packet: packets.Packet, now: int) -> Match | None:
        """Returns the match when its last piece has come. Raises ValueError on nonsense."""
        tag, number, pieces = packet.read(3), packet.read(1), packet.read(1)
        if not number < pieces <= PIECES_MAX:
            raise ValueError("no such piece")
        if tag != self._tag or pieces != len(self._pieces):
            listening = self._pieces and age(now, self._heard_at) < _STALE_MS
            if listening and packet.sender != self._sender:
                return None  # two senders must not keep spoiling each other's work
            self._tag, self._sender, self._pieces = tag, packet.sender, [b""] * pieces
        self._heard_at = now
        self._pieces[number] = packet.rest()
        if b"" in self._pieces:
            return None
        del self._spare[1:]  # the gap for the whole snapshot
        data, self._pieces = b"".join(self._pieces), []
        self._spare.clear()  # and the one for its cards
        if _tag([data]) != tag:
            raise ValueError("the pieces don't fit together")
        match = unpack(data)
        if match.identity != packet.identity:
            raise ValueError("another match than its packets named")
        return match
