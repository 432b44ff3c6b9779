"""Taking and leaving a seat, and all else that swaps one whole match for another.

None of this is needed while a round goes well, so a board loads it only when it is.
"""

from __future__ import annotations

from binascii import crc32

from ligretto_core import rules, wire
from ligretto_core.chance import Chance
from ligretto_core.match import DEALT, LOBBY, STAND_IN_LEVEL, TERM_STEP, WON, Match
from ligretto_core.moves import REPLACED
from ligretto_core.peers import Peer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table import Table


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


def restore(table: Table, match: Match, now: int) -> None:
    """Take up a match that this device saved before it was switched off."""
    if match.phase == WON:
        table.finder.left, table.finder.finished = match.identity, match
    elif table.serial in match.members:
        table.finder.wants_seat = True
        sit_down(table, match, now)


def stand_up(table: Table, now: int) -> None:
    if table.match.phase == WON:
        table.finder.left, table.finder.finished = table.match.identity, table.match
    table.match, table.seated = Match(0), False
    table.referee = table.guest = table.sender = None
    table.follow(0)
    table.finder.listening_since = now
    table.changes += 1


def leave(table: Table, now: int) -> None:
    """Leave for good. There is no goodbye: the others notice the silence."""
    if table.match.phase != LOBBY:
        table.finder.left, table.finder.finished = table.match.identity, None
    table.finder.wants_seat = table.wish = False
    stand_up(table, now)


def new_identity(table: Table) -> int:
    return int.from_bytes(table.entropy(3), "little") or 1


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
    match, finder = table.match, table.finder
    here = [peer.serial for peer in table.peers if peer.present]
    for seat in match.seats:
        serial = match.members[seat.owner]
        if serial not in here:
            serial, seat.level = table.serial, seat.level or STAND_IN_LEVEL
        seat.owner = here.index(serial)
    finder.left, finder.finished, finder.split_at = match.identity, None, now
    match.identity, match.members = new_identity(table), here
    match.term = TERM_STEP + here.index(table.serial)
    match.ready = match.away = 0
    host(table, match, now)


def deal(table: Table, now: int) -> None:
    match = table.match
    chance = Chance(table.entropy(12))
    match.round = rules.Round(len(match.seats), match.variant)
    for number, seat in enumerate(match.seats):
        match.round.deal(number, chance.deck(), seat.stack_size)
    match.deal = crc32(match.round.data) & 0xFFFFFF
    match.round_number += 1
    match.enter(DEALT)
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
    moved_on = match is old or match.phase != old.phase or match.deal != old.deal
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
    table.hurry()
    for watcher in table.watchers:
        watcher(REPLACED)
