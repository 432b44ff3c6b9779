"""A whole match as bytes: for a deal, for a device that returns, and for a save."""

from __future__ import annotations

import struct

from ligretto_core import rules
from ligretto_core.between.hello import pack_name, unpack_name
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.levels import LEVELS
from ligretto_core.match import LOBBY, STOPPED, TERM_STEP, WON, Match, Seat
from ligretto_core.profile import STACK_MIN

_HEAD = "<IIIIHHHBBBBBB"
_MEMBER = "<IB"
_SEAT = "<BBBBh8s"
_HEAD_BYTES = 28
_MEMBER_BYTES = 5
_SEAT_BYTES = 14


def pack(match: Match) -> bytes:
    where = (match.identity, match.term, match.count, match.deal, match.round_number)
    state = (match.ready, match.away, match.phase, match.paused_by)
    table = (int(match.variant), match.limit, len(match.members), len(match.seats))
    parts = [struct.pack(_HEAD, *(where + state + table))]
    for number, serial in enumerate(match.members):
        parts.append(struct.pack(_MEMBER, serial, match.judged[number]))
    for seat in match.seats:
        player = (seat.owner, seat.level, seat.stack_size, int(seat.hints))
        parts.append(struct.pack(_SEAT, *(player + (seat.total, pack_name(seat.name)))))
    if match.phase != LOBBY:
        parts.append(bytes(match.round.data))
    return b"".join(parts)


def unpack(data: bytes) -> Match:
    """Raises ValueError unless the bytes hold a match that could have been played."""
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
    for number in range(members):
        serial, match.judged[number] = struct.unpack_from(_MEMBER, data, at)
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
        match.round = rules.Round(seats, match.variant)
        _require(seats >= rules.SEATS_MIN and len(data) - at == len(match.round.data))
        match.round.data[:] = data[at:]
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
        covered = 0 if card % 10 == 9 else in_centre[card + 1]
        if cards.piles(card) != in_centre[card] - covered:
            return False
    return True


def _unpack_seat(data: bytes, at: int, members: int) -> Seat:
    owner, level, stack_size, hints, total, name = struct.unpack_from(_SEAT, data, at)
    _require(owner < members and level <= len(LEVELS) and -30000 < total < 1000)
    _require(STACK_MIN <= stack_size <= rules.STACK_SIZE)
    seat = Seat(owner, level, unpack_name(name))
    seat.stack_size, seat.hints, seat.total = stack_size, bool(hints), total
    return seat


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("not a possible match")
