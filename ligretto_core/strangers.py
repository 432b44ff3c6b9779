"""Packets with our table's name, from another match than ours. One may have a seat for us."""

from __future__ import annotations

from ligretto_core import seating, wire
from ligretto_core.finder import SPLIT_MS
from ligretto_core.match import LOBBY, WON
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table import Table


def take(table: Table, packet: wire.Packet, now: int) -> None:
    match, finder = table.match, table.finder
    running, refereed = packet.flags & wire.RUNNING, packet.flags & wire.FROM_REFEREE
    if table.seated and packet.kind == wire.MOVES:
        gives_way = match.phase == LOBBY and (running or packet.identity < match.identity)
        if gives_way or (match.phase == WON and table.wish and not table.referee):
            seating.stand_up(table, now)
    if not table.seated:
        interested = running or finder.wants_seat
        if refereed:
            finder.busy = bool(running)
        if refereed or packet.kind == wire.PIECE:
            finder.listening_since = now
    elif match.phase == LOBBY:
        interested = running
    else:  # perhaps our side has gone on without the others, as a new table
        # If two players chose that at the same moment, the lower identity stands.
        outranked = age(now, finder.split_at) < SPLIT_MS and packet.identity < match.identity
        ours = running and refereed and packet.sender in match.members
        interested = ours and (table.orphan or outranked)
    if not interested:
        return
    finder.curious = True
    found = table.take_piece(packet, now) if packet.kind == wire.PIECE else None
    if found and table.serial in found.members:
        if match.phase != LOBBY:
            finder.left, finder.finished = match.identity, None
        finder.wants_seat = True
        seating.sit_down(table, found, now)
