"""How devices that have lost their referee agree on a new one.

Each keeps saying how far its copy of the match has come. One that hears enough others, none of
them ahead of it, proposes a higher term. They promise to follow no lower one, and it takes over.
"""

from __future__ import annotations

from ligretto_core import moves, wire
from ligretto_core.match import JAMMED, PLAYING, TERM_STEP, WON
from ligretto_core.peers import enough
from ligretto_core.referee import Referee
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table import Table

VOTE_LASTS_MS = 500
TERM_MAX = 0xFFFFFF - TERM_STEP
_RETRY_MS = 450
_STAGGER_MS = 30  # for each member's number, so that retries don't collide
_DEFER_MS = 300
_GONE_HOME_MS = 3000
_WAITING_MS = 2000  # most elections are over sooner, and the players needn't know
_AHEAD_MS = 1500


class Election:
    def __init__(self, table: Table, now: int) -> None:
        self._table = table
        self.began_at = now
        self._standing = False
        self.going_on = False  # our player has chosen to go on with bots
        self._promised_at = self._someone_ahead_at = later(now, -10_000)

    def waiting(self, now: int) -> bool:
        return age(now, self.began_at) >= _WAITING_MS

    def hear(self, term: int, now: int) -> None:
        """Another device has proposed or promised this term."""
        if term > self._table.promised:
            self._promise(term, now)
            self._standing = False

    def step(self, now: int) -> None:
        table = self._table
        if self.won(now):
            self._take_over(now)
        elif table.match.phase == WON:
            if table.wish and age(now, self.began_at) > _GONE_HOME_MS:
                from ligretto_core import seating

                seating.stand_up(table, now)
        elif age(now, self._someone_ahead_at) < _AHEAD_MS:
            table.finder.curious |= self.waiting(now)  # it may have scores that we have missed
        elif self.going_on:
            from ligretto_core import seating

            seating.go_on_with_bots(table, now)

    def take_copy(self, packet: wire.Packet, now: int) -> None:
        """Another device has come further than we have, or to the end of the match."""
        table = self._table
        new, mine = table.take_piece(packet, now), table.match
        if not new or table.serial not in new.members:
            return
        if new.phase == WON or (new.term, new.count) > (mine.term, mine.count):
            from ligretto_core import seating

            self.hear(new.term, now)
            seating.replace(table, new, now)

    def speaks_to(self, asker: int, now: int) -> bool:
        """Whether to answer a HELLO. If every orphan sent its snapshot, they would swamp the link.

        The one that has come furthest does, and now and then another, in case that is out of reach.
        """
        table = self._table
        mine, first = (table.match.term, table.match.count, -table.me), True
        for member, peer in enumerate(table.peers):
            if member == asker and peer.present and (peer.term, peer.count) >= mine[:2]:
                return False
            if member != table.me and peer.present:
                first &= (peer.term, peer.count, -member) < mine
        return first or now % 16 == 0

    def won(self, now: int) -> bool:
        table = self._table
        mine = table.match
        behind_us = voters = 1 << table.me
        someone_ahead = False
        for member in range(len(table.peers)):
            peer = table.peers[member]
            if member == table.me:
                continue
            peer.expire(now, VOTE_LASTS_MS)
            if not peer.present or not peer.flags & wire.ORPHAN:
                continue
            if peer.term > mine.term or (peer.term == mine.term and peer.count > mine.count):
                someone_ahead, self._someone_ahead_at = True, now
            else:
                behind_us |= 1 << member
                voters |= (peer.promised == table.promised) << member
        if self._standing:  # a proposal stands until a higher one is heard
            return enough(table.peers, voters)
        # The device that knows most goes first, so that no move is taken back needlessly.
        wait = _RETRY_MS + table.me * _STAGGER_MS + someone_ahead * _DEFER_MS
        deferring = someone_ahead and age(now, self.began_at) < 2 * _DEFER_MS
        due = age(now, self._promised_at) > wait and not deferring
        if due and enough(table.peers, behind_us) and table.promised < TERM_MAX:
            self._promise((table.promised // TERM_STEP + 1) * TERM_STEP + table.me, now)
            self._standing = True
        return False

    def _take_over(self, now: int) -> None:
        table = self._table
        table.follow(table.promised)
        waited = self.waiting(now)
        for peer in table.peers:
            waited |= peer.present and peer.flags & (wire.WAITING | wire.UNSURE) > 0
            peer.present &= peer.promised == table.promised
        table.peers[table.me].present, table.peers[table.me].flags = True, 0
        table.referee, table.guest, table.sender = Referee(table, now), None, None
        table.apply(moves.ruling(moves.NEW_TERM, table.promised), now)
        if waited and PLAYING <= table.match.phase <= JAMMED:  # nobody has a thumb ready
            table.player.request(moves.PAUSE, 0, now)
            table.player.request(moves.RESUME, 0, now)

    def _promise(self, term: int, now: int) -> None:
        self._table.promised = term
        self._promised_at = now
        self._table.hurry()
