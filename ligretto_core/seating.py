"""Taking and leaving a seat, and all else that swaps one whole match for another.

None of this is needed while a round goes well, so a board loads it only when it is.
"""

from __future__ import annotations

from binascii import crc32

from ligretto_core import rules, wire
from ligretto_core.chance import Chance
from ligretto_core.match import (
    COUNTDOWN,
    DEALT,
    JAMMED,
    LOBBY,
    PERSON,
    PLAYING,
    STAND_IN_LEVEL,
    TERM_STEP,
    WON,
    Match,
)
from ligretto_core.moves import REPLACED
from ligretto_core.peers import Peer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto_core.table import Table

_REMEMBERED = 8  # matches that we have left, and that ours went on from


def sit_down(table: Table, match: Match, now: int) -> None:
    """Join a match that we were sent or have saved. We may have forgotten part of it."""
    table.peers, table.promised = [], match.term
    table.become_guest(now)
    replace(table, match, now)
    table.peers[table.me].flags = wire.UNSURE
    table.follow(match.term)
    if match.phase != LOBBY:
        table.wish = False
        table.lose_referee(now)


def move_over(table: Table, match: Match, now: int) -> None:
    """Join a match that has a seat for us. If we are in one, the new one went on from it."""
    if table.match.phase != LOBBY:
        _note_the_missing(table, match.members)
    table.finder.wants_seat = True
    sit_down(table, match, now)


def restore(table: Table, match: Match | None, now: int, past: Any = ()) -> None:
    """Take up what this device saved before it was switched off."""
    finder = table.finder
    finder.left, gone, forebears, vacated = past or [finder.left, [], [], []]
    finder.forebears, finder.vacated = [
        {flat[at]: flat[at + 1] for at in range(0, len(flat), 2)} for flat in (forebears, vacated)
    ]
    if match and match.phase == WON:
        _finish_with(table, match)
    elif match and table.serial in match.members:
        finder.wants_seat = True
        sit_down(table, match, now)
        for peer in table.peers:
            peer.left = peer.serial in gone
    else:
        finder.forebears, finder.vacated = {}, {}


def past(table: Table) -> list[list[int]]:
    """What is saved beside the match: who has left what, and whose seats bots are keeping."""
    finder = table.finder
    gone = [peer.serial for peer in table.peers if peer.left]
    pairs = [sorted(each.items()) for each in (finder.forebears, finder.vacated)]
    return [finder.left, gone] + [[number for pair in each for number in pair] for each in pairs]


def stand_up(table: Table, now: int) -> None:
    if table.match.phase == WON:
        _finish_with(table, table.match)
    table.match, table.seated = Match(0), False
    table.referee = table.guest = table.sender = None
    table.follow(0)
    finder = table.finder
    finder.listening_since, finder.full, finder.went_on = now, False, False
    finder.forebears, finder.vacated = {}, {}
    table.changes += 1


def leave(table: Table, now: int) -> None:
    """Leave for good. The finder says goodbye for as long as it hears that match."""
    if table.match.phase != LOBBY:
        _finish_with(table, table.match)
    table.finder.wants_seat = table.wish = False
    stand_up(table, now)


def _finish_with(table: Table, match: Match) -> None:
    finder = table.finder
    done = list(finder.forebears) + [match.identity]
    finder.left = ([each for each in finder.left if each not in done] + done)[-_REMEMBERED:]
    finder.finished = match if match.phase == WON else None
    finder.forebears, finder.vacated = {}, {}


def host(table: Table, match: Match, now: int) -> None:
    """Be the referee of a new table."""
    from ligretto_core.referee import Referee

    table.peers, table.referee = [], None
    replace(table, match, now)
    for peer in table.peers:
        peer.present = True
    table.follow(match.term)
    table.referee, table.guest = Referee(table, now), None


def go_on_with_bots(table: Table, now: int) -> None:
    """Give up on the missing devices: those who are here carry on as a new table."""
    match = table.match
    here = [peer.serial for peer in table.peers if peer.present]
    _note_the_missing(table, here)
    for seat in match.seats:
        serial = match.members[seat.owner]
        if serial not in here:
            serial, seat.level = table.serial, seat.level or STAND_IN_LEVEL
        seat.owner = here.index(serial)
    table.finder.split_at = now
    step = int.from_bytes(table.entropy(2), "little")
    match.identity, match.members = (match.identity - 2 - step) % 0xFFFFFF + 1, here
    match.term = TERM_STEP + here.index(table.serial)
    match.ready = match.away = 0
    _count_down_again(match)
    host(table, match, now)


def take_back(table: Table, serial: int, now: int) -> None:
    """As referee, give a device back the seat that a bot took over."""
    match = table.match
    others = [peer for peer in table.peers if peer.present and peer.serial != table.serial]
    # One at a time, or two sides might count the members so differently that each is enough.
    if match.phase == WON or any(peer.count < table.history.oldest for peer in others):
        return
    seat = match.seats[table.finder.vacated.pop(serial)]
    if seat.level != PERSON:
        seat.owner, seat.level = len(match.members), PERSON
        match.members = match.members + [serial]
        _count_down_again(match)
        publish(table, now)
        table.peers[-1].present = True
        table.offer(match, now)


def _note_the_missing(table: Table, staying: list[int]) -> None:
    match, finder = table.match, table.finder
    if len(finder.forebears) == _REMEMBERED:
        del finder.forebears[max(finder.forebears)]
    finder.forebears[match.identity] = match.rounds_scored()
    for member, peer in enumerate(table.peers):
        if peer.serial not in staying and not peer.left:
            finder.vacated[peer.serial] = match.seat_of(member)


def _count_down_again(match: Match) -> None:
    if PLAYING <= match.phase <= JAMMED:
        match.enter(COUNTDOWN)


def deal(table: Table, now: int) -> None:
    match = table.match
    chance = Chance(table.entropy(12))
    match.round = rules.Round(len(match.seats), match.variant)
    for number, seat in enumerate(match.seats):
        match.round.deal(number, chance.deck(), seat.stack_size)
    match.deal = crc32(match.round.data) & 0xFFFFFF
    match.round_number += 1
    match.enter(DEALT)
    table.wish = False
    publish(table, now)


def publish(table: Table, now: int) -> None:
    """As referee, we have changed more than a move can say: everyone needs a snapshot."""
    table.match.count += 1
    replace(table, table.match, now)
    if table.referee:
        table.referee.restart()


def replace(table: Table, match: Match, now: int) -> None:
    """Take a whole match in place of our copy."""
    old = table.match
    moved_on = match.phase != old.phase or match.deal != old.deal
    if moved_on and match.phase != LOBBY:
        table.wish = False
    known = {peer.serial: peer for peer in table.peers}
    table.peers = [known.get(serial) or Peer(serial, now) for serial in match.members]
    table.match, table.seated, table.sender = match, True, None
    table.me = match.members.index(table.serial)
    table.seat = match.seat_of(table.me)
    table.peers[table.me].present = True
    table.history.restart(match)
    table.player.restart(old, now)
    table.finder.went_on &= match.deal == old.deal
    table.hurry()
    for watcher in table.watchers:
        watcher(REPLACED)
