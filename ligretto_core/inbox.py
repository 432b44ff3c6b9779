"""Checks each packet and hands it to the part of the table that it is meant for.

Raising ValueError, here or further on, drops the packet and counts it.
"""

from __future__ import annotations

from ligretto_core import wire
from ligretto_core.link import intact
from ligretto_core.match import TERM_STEP, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table import Table


class Inbox:
    def __init__(self, table: Table) -> None:
        self._table = table

    def take(self, packet: wire.Packet, size: int, now: int) -> None:
        table, data = self._table, packet.data
        if not intact(packet.first(size)) or data[0] != wire.MAGIC:
            raise ValueError("not our packet")
        if data[2] & ~wire.ASIDE != table.name:
            return
        if data[1] != wire.VERSION:
            table.changes += table.other_version != data[1]
            table.other_version = data[1]
            return
        if not packet.open(size):
            raise ValueError("wrong size")
        if packet.sender == table.serial or packet.kind == wire.PONG:
            return
        if packet.kind == wire.PING:
            pong = table.begin(wire.PONG, table.match)
            pong.write(packet.read(2), 2)
            pong.write(packet.sender, 3)
            table.send(now)
        elif packet.kind == wire.HELLO:
            table.finder.take_hello(packet, now)
        elif not table.seated or packet.identity != table.match.identity:
            table.finder.take_stranger(packet, now)
        elif packet.sender in table.match.members:
            self._take_from_member(packet, table.match.members.index(packet.sender), now)

    def _take_from_member(self, packet: wire.Packet, member: int, now: int) -> None:
        table = self._table
        kind, term = packet.kind, packet.term
        if kind == wire.STATUS:
            self._take_status(packet, member, now)
        elif kind == wire.GOODBYE:
            peer = table.peers[member]
            table.changes += not peer.left
            peer.left, peer.present = True, False
            if member == table.promised % TERM_STEP:
                table.lose_referee(now)
        elif kind == wire.ANSWER:
            if table.referee and term == table.promised:
                table.referee.races.take_answer(member, packet.read(1), packet.read(2), now)
        elif not packet.flags & wire.FROM_REFEREE:
            if kind == wire.PIECE and table.election and table.match.phase != WON:
                table.election.take_copy(packet, now)
        elif term % TERM_STEP != member:
            raise ValueError("not this device's term")
        elif term < table.promised:
            return  # a deposed referee
        elif table.guest is None:  # a later term than the one that we referee
            table.lose_referee(now)
        elif kind == wire.MOVES:
            table.guest.take_moves(packet, now)
        elif term == table.promised and kind == wire.ASK:
            table.guest.take_question(packet, now)
        elif term == table.promised and kind == wire.PIECE:
            table.guest.take_piece(packet, now)

    def _take_status(self, packet: wire.Packet, member: int, now: int) -> None:
        table, promised = self._table, packet.term
        flags = packet.read(1)
        orphan = flags & wire.ORPHAN
        stepped_down = orphan and member == table.promised % TERM_STEP
        if not (table.referee or table.orphan or (stepped_down and promised >= table.promised)):
            return  # one guest needn't know how another is doing
        term, count = packet.read(3), packet.read(3)
        if term > promised or promised % TERM_STEP >= len(table.peers):
            raise ValueError("no such term")
        peer = table.peers[member]
        if table.referee and promised <= table.promised:
            if term == table.match.term and count > table.match.count:
                raise ValueError("ahead of its referee")
            overtaken = term == peer.term and count < peer.count and not flags & wire.UNSURE
            if not (orphan or promised < table.promised or overtaken):
                peer.hear(flags, promised, term, count, now)
                table.referee.take_status(member, packet, now)
            return
        table.lose_referee(now)
        if table.election:
            peer.hear(flags, promised, term, count, now)
            table.election.hear(promised, now)
