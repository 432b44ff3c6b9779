"""The one device that puts the moves in order and tells the others."""

from __future__ import annotations

from ligretto_core import moves, wire
from ligretto_core.dealer import Dealer
from ligretto_core.match import LOBBY, PLAYING
from ligretto_core.peers import SILENCE_MS, enough
from ligretto_core.races import Races
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table import Table

BEAT_MS = 100
STAND_IN_MS = 20_000
_SILENCE_IN_PLAY_MS = 1500
_MOVES_IN_A_PACKET = 8
_MOVES_REPEATED = 2  # so that the next packet mends the loss of one


class Referee:
    def __init__(self, table: Table, now: int) -> None:
        self._table = table
        self.races = Races(table)
        self._dealer = Dealer(table, now)
        self._began_at = self._beat_at = now
        self._told = -1  # the count that the last heartbeat gave
        self._all_take_cues = False

    def restart(self) -> None:
        """The seats or the deal have changed, so claims in hand mean nothing."""
        self.races = Races(self._table)

    def take_status(self, member: int, packet: wire.Packet, now: int) -> None:
        table = self._table
        peer = table.peers[member]
        match, history = table.match, table.history
        on_our_line = (
            history.oldest <= peer.count <= match.count and history.term_at(peer.count) == peer.term
        )
        # Claims of a player who has just come back must wait until the stand-in has got up.
        if on_our_line and peer.term == match.term and not match.away >> member & 1:
            self.races.take_claims(member, packet)
        if not peer.flags & wire.BEHIND:
            return
        if not on_our_line:
            table.offer(match, now)
        else:
            self._send_moves(peer.count, True, now)

    def judge(self, now: int) -> None:
        """The quick part of the work, done as soon as a claim or an answer has come."""
        self.races.judge(now)
        if self._table.match.count != self._told:
            self._beat(now)

    def keep_order(self, now: int) -> bool:
        """The slow part. False when too few devices are left for us to be their referee."""
        table = self._table
        match = table.match
        silence_ms = _SILENCE_IN_PLAY_MS if match.phase == PLAYING else SILENCE_MS
        away, self._all_take_cues = 0, True
        for member in range(len(table.peers)):
            peer = table.peers[member]
            if member != table.me:
                peer.expire(now, silence_ms)
                self._all_take_cues &= not peer.present or peer.flags & wire.TAKES_CUES > 0
            if not peer.present:
                gone_ms = min(age(now, peer.heard_at), age(now, self._began_at))
                away |= (peer.left or gone_ms > STAND_IN_MS or match.away >> member & 1) << member
        if match.phase == LOBBY:
            from ligretto_core import lobby

            lobby.keep(table, now)
        elif not enough(table.peers, table.present()):
            return False
        elif away != match.away:
            table.apply(moves.ruling(moves.AWAY, away), now)
        if age(now, self._beat_at) >= BEAT_MS:
            self._beat(now)
        self._dealer.step(now)
        return True

    def _beat(self, now: int) -> None:
        table = self._table
        count, history = table.match.count, table.history
        first, news = min(self._told, count) - _MOVES_REPEATED, count != self._told
        first = max(first, history.oldest, count - _MOVES_IN_A_PACKET)
        if first < history.term_began < count:
            first = history.term_began
        self._beat_at, self._told = now, count
        self._send_moves(first, news, now)

    def _send_moves(self, first: int, with_clock: bool, now: int) -> None:
        table = self._table
        match, history = table.match, table.history
        # A packet ends where a term ends, so that one term describes all that it builds on.
        last = history.term_began if first < history.term_began else match.count
        # Either way heartbeats are all alike, and so need no new checksum.
        if self._all_take_cues:
            kind, clock = wire.MOVES | wire.CUED, table.player.cue_clock
        else:
            kind, clock = wire.MOVES, (table.player.clock(now) or 1) if with_clock else 0
        packet = table.begin(kind, match)
        packet.write(match.count, 3)
        packet.write(clock, 2)
        packet.write(history.term_at(first), 3)
        packet.write(first, 3)
        for count in range(first, min(last, first + _MOVES_IN_A_PACKET)):
            packet.write(history.after(count), 4)
        table.send(now)
