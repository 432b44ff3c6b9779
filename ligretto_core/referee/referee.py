"""The one device that puts the moves in order and tells the others."""

from __future__ import annotations

from struct import pack_into

from ligretto_core import moves
from ligretto_core.match import LOBBY, PLAYING
from ligretto_core.protocol import wire
from ligretto_core.protocol.peers import SILENCE_MS, enough
from ligretto_core.referee.dealer import Dealer
from ligretto_core.referee.races import Races
from ligretto_core.rules import SEATS_MAX
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.protocol.copy import Copy
    from ligretto_core.protocol.post import Post

BEAT_MS = 100
STAND_IN_MS = 20_000
_SILENCE_IN_PLAY_MS = 1500
_MOVES_IN_A_PACKET = 8
_MOVES_REPEATED = 2  # so that the next packet mends the loss of one


class Referee:
    def __init__(self, copy: Copy, post: Post, now: int) -> None:
        self._copy, self._post = copy, post
        self.races, self._edition = Races(copy, post), copy.edition
        self.dealer = Dealer(copy, now)
        self._began_at = self._beat_at = now
        self._told = -1  # the count that the last heartbeat gave
        self._all_take_cues = False

    def take_status(self, member: int, packet: wire.Packet, now: int) -> bool:
        """False if that member is too far behind for moves, and needs a snapshot."""
        copy = self._copy
        peer = copy.peers[member]
        match, history = copy.match, copy.history
        on_our_line = (
            history.oldest <= peer.count <= match.count and history.term_at(peer.count) == peer.term
        )
        # Claims of a player who has just come back must wait until the stand-in has got up.
        current = peer.term == match.term and self._edition == copy.edition
        has_claims = packet.end > wire.STATUS_CLAIMS
        if has_claims and on_our_line and current and not match.away >> member & 1:
            self.races.take_claims(member, packet)
        if peer.flags & wire.BEHIND and on_our_line:
            self._send_moves(peer.count, True, now)
        return on_our_line or not peer.flags & wire.BEHIND

    def judge(self, now: int) -> None:
        """The quick part of the work, done as soon as a claim or an answer has come."""
        if self._edition != self._copy.edition:  # other seats or cards: old claims mean nothing
            self.races, self._edition = Races(self._copy, self._post), self._copy.edition
        self.races.judge(now)
        if self._copy.match.count != self._told:
            self._beat(now)

    def keep_order(self, now: int) -> bool:
        """The slow part. False when too few devices are left for us to be their referee."""
        copy = self._copy
        match = copy.match
        silence_ms = _SILENCE_IN_PLAY_MS if match.phase == PLAYING else SILENCE_MS
        present = away = 0
        self._all_take_cues = True
        for member in range(len(copy.peers)):
            peer = copy.peers[member]
            if member != copy.me:
                peer.expire(now, silence_ms)
                self._all_take_cues &= not peer.present or peer.flags & wire.TAKES_CUES > 0
            if peer.present:
                present |= 1 << member
            else:
                gone_ms = min(age(now, peer.heard_at), age(now, self._began_at))
                away |= (peer.left or gone_ms > STAND_IN_MS or match.away >> member & 1) << member
        if match.phase != LOBBY:
            if not enough(copy.peers, present):
                return False
            if away != match.away:
                copy.apply(moves.ruling(moves.AWAY, away), now)
        if age(now, self._beat_at) >= BEAT_MS:
            self._beat(now)
        self.dealer.step(now)
        return True

    def _beat(self, now: int) -> None:
        copy = self._copy
        count, history = copy.match.count, copy.history
        news = count != self._told
        # A cable seldom loses a packet, and each move takes it a third of a millisecond.
        repeated = 0 if news and self._post.link.ring_size else _MOVES_REPEATED
        first = (self._told if self._told < count else count) - repeated
        if first < history.oldest or first < count - _MOVES_IN_A_PACKET:
            first = max(history.oldest, count - _MOVES_IN_A_PACKET)
        if first < history.term_began < count:
            first = history.term_began
        self._beat_at, self._told = now, count
        self._send_moves(first, news, now)

    def _send_moves(self, first: int, with_clock: bool, now: int) -> None:
        copy = self._copy
        match, history = copy.match, copy.history
        # A packet ends where a term ends, so that one term describes all that it builds on.
        last = history.term_began if first < history.term_began else match.count
        # Either way heartbeats are all alike, and so need no new checksum.
        if self._all_take_cues:
            kind, clock = wire.MOVES | wire.CUED, copy.player.cue_clock
        else:
            kind, clock = wire.MOVES, (copy.player.clock(now) or 1) if with_clock else 0
        if match.phase == LOBBY and len(match.members) == SEATS_MAX:
            kind |= wire.FULL
        packet = self._post.begin(kind | wire.FROM_REFEREE)
        data, at = packet.data, wire.MOVES_LIST
        pack_into("<I", data, wire.MOVES_COUNT, match.count)
        pack_into("<HI", data, wire.MOVES_CLOCK, clock, history.term_at(first))
        pack_into("<I", data, wire.MOVES_FIRST, first)
        if last > first + _MOVES_IN_A_PACKET:
            last = first + _MOVES_IN_A_PACKET
        for count in range(first, last):
            pack_into("<I", data, at, history.after(count))
            at += wire.MOVE_BYTES
        packet.at = at
        self._post.send(now)
