"""The one device that puts the moves in order, tells the others, and sets the match's pace."""

from __future__ import annotations

from binascii import crc32
from struct import pack_into

from ligretto_core import moves, rules
from ligretto_core.chance import Chance
from ligretto_core.match import (
    COUNTDOWN,
    COUNTDOWN_MS,
    DEALT,
    JAMMED,
    LOBBY,
    PAUSED,
    PLAYING,
    SCORED,
    STOPPED,
    WON,
)
from ligretto_core.table import packets
from ligretto_core.table.races import Races
from ligretto_core.table.replica import SILENCE_MS
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table.replica import Outbox, Replica

BEAT_MS = 100
STAND_IN_MS = 20_000
_SILENCE_IN_PLAY_MS = 1500
_MOVES_IN_A_PACKET = 8
_MOVES_REPEATED = 2  # so that the next packet mends the loss of one

_LOBBY_MS = 700  # long enough for a latecomer to say hello before a rematch
_DEALT_MS = 600
_SLOWEST_MS = 4000
_JAM_CHECK_MS = 1000
_JAM_NOTICE_MS = 1500
_STOP_MS = 1800


class Referee:
    def __init__(self, replica: Replica, outbox: Outbox, now: int) -> None:
        self._replica, self._outbox = replica, outbox
        self.races, self._edition = Races(replica, outbox), replica.edition
        self.dealer = Dealer(replica, now)
        replica.idle = 0
        self._began_at = self._beat_at = now
        self._told = -1  # the count that the last heartbeat gave

    def take_status(self, member: int, packet: packets.Packet, now: int) -> bool:
        """False if that member is too far behind for moves, and needs a snapshot."""
        replica = self._replica
        peer = replica.peers[member]
        match, history = replica.match, replica.history
        on_our_line = (
            history.oldest <= peer.count <= match.count and history.term_at(peer.count) == peer.term
        )
        # Claims of a player who has just come back must wait until the stand-in has got up.
        current = peer.term == match.term and self._edition == replica.edition
        has_claims = packet.end > packets.STATUS_CLAIMS
        if has_claims:
            replica.idle &= ~(1 << member)
        if has_claims and on_our_line and current and not match.away >> member & 1:
            self.races.take_claims(member, packet)
        if peer.flags & packets.BEHIND and on_our_line:
            self._send_moves(peer.count, now)
        return on_our_line or not peer.flags & packets.BEHIND

    def judge(self, now: int) -> None:
        """The quick part of the work, done as soon as a claim or an answer has come."""
        if self._edition != self._replica.edition:  # other seats or cards: old claims mean nothing
            self.races, self._edition = Races(self._replica, self._outbox), self._replica.edition
        self.races.judge(now)
        if self._replica.match.count != self._told:
            self._beat(now)

    def keep_order(self, now: int) -> bool:
        """The slow part. False when too few devices are left for us to be their referee."""
        replica = self._replica
        match = replica.match
        silence_ms = _SILENCE_IN_PLAY_MS if match.phase == PLAYING else SILENCE_MS
        present, away = 0, replica.idle
        for member in range(len(replica.peers)):
            peer = replica.peers[member]
            if member != replica.me:
                peer.expire(now, silence_ms)
            if peer.present:
                present |= 1 << member
            else:
                gone_ms = min(age(now, peer.heard_at), age(now, self._began_at))
                if peer.left or gone_ms > STAND_IN_MS or match.away >> member & 1:
                    away |= 1 << member
        if match.phase != LOBBY:
            if not replica.enough(present):
                return False
            if away != match.away:
                replica.apply(moves.ruling(moves.AWAY, away), now)
        if age(now, self._beat_at) >= BEAT_MS:
            self._beat(now)
        self.dealer.step(now)
        return True

    def _beat(self, now: int) -> None:
        replica = self._replica
        count, history = replica.match.count, replica.history
        news = count != self._told
        # A cable seldom loses a packet, and each move takes it a third of a millisecond.
        repeated = 0 if news and self._outbox.link.ring_size else _MOVES_REPEATED
        first = (self._told if self._told < count else count) - repeated
        if first < history.oldest or first < count - _MOVES_IN_A_PACKET:
            first = max(history.oldest, count - _MOVES_IN_A_PACKET)
        if first < history.term_began < count:
            first = history.term_began
        self._beat_at, self._told = now, count
        self._send_moves(first, now)

    def _send_moves(self, first: int, now: int) -> None:
        replica = self._replica
        match, history = replica.match, replica.history
        # A packet ends where a term ends, so that one term describes all that it builds on.
        last = history.term_began if first < history.term_began else match.count
        # Its clock is the cue's, so heartbeats are all alike and need no new checksum.
        kind, clock = packets.MOVES | packets.CUED, replica.player.cue_clock
        if match.phase == LOBBY and len(match.members) == rules.SEATS_MAX:
            kind |= packets.FULL
        packet = self._outbox.begin(kind | packets.FROM_REFEREE)
        data, at = packet.data, packets.MOVES_LIST
        pack_into("<I", data, packets.MOVES_COUNT, match.count)
        pack_into("<HI", data, packets.MOVES_CLOCK, clock, history.term_at(first))
        pack_into("<I", data, packets.MOVES_FIRST, first)
        if last > first + _MOVES_IN_A_PACKET:
            last = first + _MOVES_IN_A_PACKET
        for count in range(first, last):
            pack_into("<I", data, at, history.after(count))
            at += packets.MOVE_BYTES
        packet.at = at
        self._outbox.send(now)


class Dealer:
    """Deals, counts down, sees jams and makes scores final."""

    def __init__(self, replica: Replica, now: int) -> None:
        self._replica = replica
        self.rematch = False  # the match is over, and all who are here want another
        self._phase = self._limit = -1
        self._variant = False
        self._began_at = self._checked_at = now
        self._began_count = self._checked_count = -1

    def step(self, now: int) -> None:
        replica = self._replica
        match = replica.match
        phase = match.phase
        # Whoever was ready for other rules must say so again, as in a new phase.
        if phase != self._phase or match.limit != self._limit or match.variant != self._variant:
            self._phase, self._limit, self._variant = phase, match.limit, match.variant
            self._began_at, self._began_count = now, match.count
        waited = age(now, self._began_at)
        if phase == PLAYING:
            self._look_for_a_jam(now)
        elif phase == DEALT:
            if waited > _SLOWEST_MS or (
                waited > _DEALT_MS and self._informed() == replica.present()
            ):
                self._announce(COUNTDOWN, now)
        elif phase == COUNTDOWN:
            if waited >= COUNTDOWN_MS:
                self._announce(PLAYING, now)
        elif phase == JAMMED:
            # The table searches a few seats in each step, and we wait until it has seen them all.
            if waited > _JAM_NOTICE_MS and match.search(0) and not replica.apply(moves.UNJAM, now):
                self._announce(PLAYING, now)
        elif phase == STOPPED:
            # Once most devices know how the round ended, no later referee can end it otherwise.
            if waited > _STOP_MS and replica.enough(self._informed()):
                self._announce(SCORED, now)
        elif self._all_ready(now):
            if phase == PAUSED:
                self._announce(STOPPED, now)
            elif phase == WON:
                self.rematch = True
            elif phase == SCORED or (waited > _LOBBY_MS and len(match.seats) >= rules.SEATS_MIN):
                self._deal(now)

    def _deal(self, now: int) -> None:
        replica = self._replica
        match, chance = replica.match, Chance(replica.entropy(12))
        del replica.spare[:1]  # the gap for the cards
        match.round = rules.Round(len(match.seats), match.variant)
        for number, seat in enumerate(match.seats):
            match.round.deal(number, chance.deck(), seat.stack_size)
        match.deal = crc32(match.round.data) & 0xFFFFFF
        match.round_number += 1
        match.away |= replica.idle
        match.enter(DEALT)
        replica.ready(False)
        replica.publish(now)

    def _announce(self, phase: int, now: int) -> None:
        self._replica.apply(moves.ruling(moves.NEW_PHASE, phase), now)

    def _informed(self) -> int:
        """A bit for each member who is known to have reached this phase under this referee."""
        replica = self._replica
        informed = 1 << replica.me
        for member in range(len(replica.peers)):
            peer = replica.peers[member]
            if peer.present and peer.term == replica.match.term and peer.count >= self._began_count:
                informed |= 1 << member
        return informed

    def _all_ready(self, now: int) -> bool:
        replica = self._replica
        match = replica.match
        ready = 1 << replica.me if replica.willing() else 0
        impatient = replica.impatient and ready > 0
        informed = self._informed() & ~(1 << replica.me)
        for member in range(len(replica.peers)):
            peer = replica.peers[member]
            up_to_date = informed >> member & 1 and peer.count >= replica.history.oldest
            if up_to_date and peer.flags & packets.WILLING:
                ready |= 1 << member
                if peer.flags & packets.IMPATIENT:
                    impatient = True
        if ready != match.ready:
            replica.apply(moves.ruling(moves.READY, ready), now)
        unready = (1 << len(match.members)) - 1 & ~ready
        replica.idle = unready if impatient else replica.idle & unready
        return impatient or (ready > 0 and not unready & ~match.away)

    def _look_for_a_jam(self, now: int) -> None:
        match = self._replica.match
        due = match.count != self._checked_count and age(now, self._checked_at) > _JAM_CHECK_MS
        if due and match.search(1):
            if match.prospects & rules.IN_REACH:
                self._checked_at, self._checked_count = now, match.count
                match.search_afresh()
            else:
                self._announce(JAMMED, now)
