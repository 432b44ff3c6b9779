"""Packets with our table's name, from another match than ours. One may have a seat for us."""

from __future__ import annotations

from ligretto_core import seating, wire
from ligretto_core.finder import SPLIT_MS
from ligretto_core.match import LOBBY, WON
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match
    from ligretto_core.table import Table


def take(table: Table, packet: wire.Packet, now: int) -> None:
    match, finder = table.match, table.finder
    running, refereed = packet.flags & wire.RUNNING, packet.flags & wire.FROM_REFEREE
    fellow = packet.sender in match.members
    if running:
        finder.match_heard_at = now
    elif table.seated and packet.kind == wire.MOVES:  # of another lobby
        gives_way = match.phase == LOBBY and packet.identity < match.identity
        rematch = match.phase == WON and table.wish and (table.orphan or (fellow and table.guest))
        if gives_way or rematch:
            seating.stand_up(table, now)
    if not table.seated:
        interested = running or finder.wants_seat
        if refereed and not running:
            finder.full, finder.listening_since = packet.flags & wire.FULL > 0, now
    elif match.phase == LOBBY:
        interested = running
    elif running and fellow:  # perhaps some of us have gone on without the others, as a new table
        table.peers[match.members.index(packet.sender)].elsewhere_at = now
        # Such a table has a lower identity than the one it came from. Of two, the lower stands.
        lower = packet.identity < match.identity
        just_split = age(now, finder.split_at) < SPLIT_MS
        interested = (lower or refereed) if table.orphan else (lower and just_split)
    else:
        return
    if not interested:
        return
    finder.curious = True
    found = table.take_piece(packet, now) if packet.kind == wire.PIECE else None
    if found and table.serial in found.members and _keeps_our_scores(table, found):
        seating.move_over(table, found, now)
        finder.went_on = bool(running and packet.flags & wire.WENT_ON)


def _keeps_our_scores(table: Table, found: Match) -> bool:
    ours = table.match
    if ours.phase == LOBBY or found.round.data == ours.round.data:
        return True
    if found.rounds_scored() == ours.rounds_scored():
        return found.totals() == ours.totals()
    further_on = found.rounds_scored() > ours.rounds_scored()
    return further_on and ours.phase != WON and found.identity not in table.finder.forebears
