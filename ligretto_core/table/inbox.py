"""Checks each packet and hands it to the part of the table that it is meant for.

Raising ValueError, here or further on, drops the packet and counts it.
"""

from __future__ import annotations

from ligretto_core.link import intact
from ligretto_core.match import LOBBY, PAUSED, TERM_STEP, WON
from ligretto_core.protocol import wire
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.protocol.copy import Copy
    from ligretto_core.protocol.post import Post
    from ligretto_core.table.roles import Roles

_GOODBYE_MS = 500


class Inbox:
    def __init__(self, copy: Copy, post: Post, roles: Roles) -> None:
        self._copy, self._post = copy, post
        self._roles = roles
        self._goodbye_at = 0
        self.other_version = (-1, 0)  # a table, and the protocol of a device there that isn't ours

    def take(self, packet: wire.Packet, size: int, now: int) -> None:
        copy, post = self._copy, self._post
        data, match = packet.data, copy.match
        if not intact(packet.first(size)) or data[0] != wire.MAGIC:
            raise ValueError("not our packet")
        if data[2] & ~wire.ASIDE != post.table:
            return
        if data[1] != wire.VERSION:
            self.other_version = (post.table, data[1])
            copy.player.touch()
            return
        if not packet.open(size):
            raise ValueError("wrong size")
        kind, sender = packet.kind, packet.sender
        if sender == copy.serial or kind == wire.PONG:
            return
        if kind == wire.PING:
            pong = post.begin(wire.PONG)
            pong.write(packet.read(2), 2)
            pong.write(sender, 3)
            post.send(now)
        elif kind == wire.HELLO:
            ours = sender in match.members or sender in self._roles.past.vacated
            if ours or not LOBBY < match.phase < PAUSED:  # a latecomer doesn't disturb a round
                self._roles.finder(now).take_hello(packet, now)
        elif not match.identity or packet.identity != match.identity:
            self._take_from_stranger(packet, now)
        elif sender in match.members:
            self._take_from_member(packet, match.members.index(sender), now)

    def _take_from_stranger(self, packet: wire.Packet, now: int) -> None:
        """It has our table's name, but is of another match than ours."""
        roles, past = self._roles, self._roles.past
        if packet.kind == wire.GOODBYE:
            return
        won = past.finished and past.finished.identity == packet.identity
        if packet.identity in past.left and not won and age(now, self._goodbye_at) >= _GOODBYE_MS:
            self._goodbye_at = now
            self._post.say_goodbye(packet.identity, now)
        settled = LOBBY < self._copy.match.phase < WON and not roles.election
        if roles.finding or not settled or (won and packet.kind == wire.STATUS):
            roles.finder(now).take_stranger(packet, now)

    def _take_from_member(self, packet: wire.Packet, member: int, now: int) -> None:
        copy, roles = self._copy, self._roles
        kind, term = packet.kind, packet.term
        if kind == wire.STATUS:
            self._take_status(packet, member, now)
        elif kind == wire.GOODBYE:
            copy.peers[member].leave()
            copy.player.touch()
            if member == copy.promised % TERM_STEP:
                roles.lose_referee(now)
        elif kind == wire.ANSWER:
            if roles.referee and term == copy.promised:
                roles.referee.races.take_answer(member, packet.read(1), packet.read(2), now)
        elif not packet.flags & wire.FROM_REFEREE:
            if kind == wire.PIECE and roles.election and copy.match.phase != WON:
                roles.election.take_snapshot(roles.finder(now).take_piece(packet, now), now)
        elif term % TERM_STEP != member:
            raise ValueError("not this device's term")
        elif term < copy.promised:
            return  # a deposed referee
        elif roles.guest is None:  # a later term than the one that we referee
            roles.lose_referee(now)
        elif kind == wire.MOVES:
            roles.guest.take_moves(packet, now)
            if roles.election:
                roles.find_referee(now)
        elif term == copy.promised and kind == wire.ASK and not roles.election:
            roles.guest.take_question(packet, now)
        elif term == copy.promised and kind == wire.PIECE and roles.guest.behind:
            roles.finder(now).catch_up(packet, now)

    def _take_status(self, packet: wire.Packet, member: int, now: int) -> None:
        copy, roles = self._copy, self._roles
        data = packet.data
        promised, flags = packet.term, data[wire.STATUS_FLAGS]
        referee, orphan = roles.referee, flags & wire.ORPHAN
        stepped_down = orphan and member == copy.promised % TERM_STEP and promised >= copy.promised
        if referee is None and not (roles.election or stepped_down):
            return  # one guest needn't know how another is doing
        term = wire.three_bytes(data, wire.STATUS_TERM)
        count = wire.three_bytes(data, wire.STATUS_COUNT)
        if term > promised or promised % TERM_STEP >= len(copy.peers):
            raise ValueError("no such term")
        peer = copy.peers[member]
        if referee is not None and promised <= copy.promised:
            if term == copy.match.term and count > copy.match.count:
                raise ValueError("ahead of its referee")
            overtaken = term == peer.term and count < peer.count and not flags & wire.UNSURE
            if not (orphan or promised < copy.promised or overtaken):
                peer.hear(flags, promised, term, count, now)
                if not referee.take_status(member, packet, now):
                    roles.finder(now).offer(copy.match, now)
            return
        roles.lose_referee(now)
        if roles.election:
            peer.hear(flags, promised, term, count, now)
            roles.election.hear(promised, now)
