"""Checks each packet and hands it to the part of the table that it is meant for.

Raising ValueError, here or further on, drops the packet and counts it.
"""

from __future__ import annotations

from ligretto_core.link import intact
from ligretto_core.match import LOBBY, PAUSED, TERM_STEP, WON
from ligretto_core.table import packets, snapshots
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table.past import Past
    from ligretto_core.table.replica import Outbox, Replica
    from ligretto_core.table.roles import Roles
    from ligretto_core.table.seating import Seeker, Usher

DEAF_MS = 1000  # what has waited for longer may be from a device that has restarted since
_BACKLOG_PACKETS = 256
# A flood must not keep us from the keys, but a slow board must keep up with a ring.
_PACKETS_IN_A_STEP = 3
_MS_FOR_ONE_MORE = 5  # since the step before
_GOODBYE_MS = 500


class Inbox:
    def __init__(
        self,
        replica: Replica,
        outbox: Outbox,
        roles: Roles,
        past: Past,
        usher: Usher,
        seeker: Seeker,
    ) -> None:
        self._replica, self._outbox = replica, outbox
        self._roles, self._past = roles, past
        self._usher, self._seeker = usher, seeker
        self.packet = packets.Packet()
        self.read_at = self._goodbye_at = 0
        self.heard = self.rejected = 0
        self.other_version_at = -1  # the table at which we have heard another protocol
        self.other_rules = False  # whether that is because of its rules, or ours
        self.pings: dict[int, int | None] = {}  # each one's round trip, by when it was sent

    def take_packets(self, size: int, away_ms: int, now: int) -> None:
        """The one that the table has read into `packet`, and a few more."""
        deaf, packet = away_ms > DEAF_MS, self.packet
        most = _BACKLOG_PACKETS if deaf else _PACKETS_IN_A_STEP + away_ms // _MS_FOR_ONE_MORE
        while size:
            try:
                if not deaf:
                    self.take(packet, size, now)
                    self.heard += 1
            except ValueError as error:
                self.rejected += 1
                if snapshots.OTHER_RULES in error.args:  # two changes may share a dialect
                    self._note_another(True)
            most -= 1
            size = self._outbox.link.receive_into(packet.data, now) if most else 0

    def take(self, packet: packets.Packet, size: int, now: int) -> None:
        replica, outbox = self._replica, self._outbox
        data, match = packet.data, replica.match
        if not intact(packet.first(size)) or data[0] != packets.MAGIC:
            raise ValueError("not our packet")
        if data[2] & ~packets.ASIDE != outbox.table_number or outbox.alone:
            return
        if data[1] != packets.DIALECT:
            self._note_another(max(data[1], packets.DIALECT) >= packets.CHANGED)
            return
        if not packet.open(size):
            raise ValueError("wrong size")
        kind, sender = packet.kind, packet.sender
        if sender == replica.serial:
            return
        if kind == packets.PONG:
            sent_at, asker = packet.read(2), packet.read(3)
            if asker == replica.serial and self.pings.get(sent_at, 0) is None:
                self.pings[sent_at] = now - sent_at & 0xFFFF
        elif kind == packets.PING:
            pong = outbox.begin(packets.PONG)
            pong.write(packet.read(2), 2)
            pong.write(sender, 3)
            outbox.send(now)
        elif kind == packets.HELLO:
            ours = sender in match.members or sender in self._past.vacated
            if ours or not LOBBY < match.phase < PAUSED:  # a latecomer doesn't disturb a round
                self._usher.take_hello(packet, now)
        elif not match.identity or packet.identity != match.identity:
            self._take_from_stranger(packet, now)
        elif sender in match.members:
            self._take_from_member(packet, match.members.index(sender), now)

    def _note_another(self, rules_differ: bool) -> None:
        self.other_version_at, self.other_rules = self._outbox.table_number, rules_differ
        self._replica.player.touch()

    def _take_from_stranger(self, packet: packets.Packet, now: int) -> None:
        """It has our table's name, but is of another match than ours."""
        past = self._past
        if packet.kind == packets.GOODBYE:
            return
        won = past.finished and past.finished.identity == packet.identity
        gone = packet.identity in past.left and not (won and self._replica.wants_seat)
        if gone and age(now, self._goodbye_at) >= _GOODBYE_MS:
            self._goodbye_at = now
            self._outbox.say_goodbye(packet.identity, now)
        self._seeker.take_stranger(packet, now)

    def _take_from_member(self, packet: packets.Packet, member: int, now: int) -> None:
        replica, roles = self._replica, self._roles
        kind, term = packet.kind, packet.term
        if kind == packets.STATUS:
            self._take_status(packet, member, now)
        elif kind == packets.GOODBYE:
            replica.peers[member].leave()
            replica.player.touch()
            if member == replica.promised % TERM_STEP:
                roles.lose_referee(now)
        elif kind == packets.ANSWER:
            if roles.referee and term == replica.promised:
                roles.referee.races.take_answer(member, packet.read(1), packet.read(2), now)
        elif not packet.flags & packets.FROM_REFEREE:
            if kind == packets.PIECE and roles.election and replica.match.phase != WON:
                roles.election.take_snapshot(self._seeker.receiver.take(packet, now), now)
        elif term % TERM_STEP != member:
            raise ValueError("not this device's term")
        elif term < replica.promised:
            return  # a deposed referee
        elif roles.guest is None:  # a later term than the one that we referee
            roles.lose_referee(now)
        elif kind == packets.MOVES:
            roles.guest.take_moves(packet, now)
            if roles.election:
                roles.find_referee()
        elif term == replica.promised and kind == packets.ASK and not roles.election:
            roles.guest.take_question(packet, now)
        elif term == replica.promised and kind == packets.PIECE and roles.guest.behind:
            new = self._seeker.receiver.take(packet, now)
            if not roles.guest.take_snapshot(new, now):
                roles.stand_up(now)

    def _take_status(self, packet: packets.Packet, member: int, now: int) -> None:
        replica, roles = self._replica, self._roles
        data = packet.data
        promised, flags = packet.term, data[packets.STATUS_FLAGS]
        orphan = flags & packets.ORPHAN
        stepped_down = (
            orphan and member == replica.promised % TERM_STEP and promised >= replica.promised
        )
        if roles.referee is None and not (roles.election or stepped_down):
            return  # one guest needn't know how another is doing
        term = packets.three_bytes(data, packets.STATUS_TERM)
        count = packets.three_bytes(data, packets.STATUS_COUNT)
        if term > promised or promised % TERM_STEP >= len(replica.peers):
            raise ValueError("no such term")
        peer = replica.peers[member]
        if roles.referee is not None and promised <= replica.promised:
            if term == replica.match.term and count > replica.match.count:
                raise ValueError("ahead of its referee")
            overtaken = term == peer.term and count < peer.count and not flags & packets.UNSURE
            if not (orphan or promised < replica.promised or overtaken):
                peer.hear(flags, promised, term, count, now)
                if not roles.referee.take_status(member, packet, now):
                    self._usher.offer_our_match(now)
            return
        roles.lose_referee(now)
        if roles.election:
            peer.hear(flags, promised, term, count, now)
            roles.election.hear(promised, now)
