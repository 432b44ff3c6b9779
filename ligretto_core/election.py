"""How devices that have lost their referee agree on a new one.

Each keeps saying how far its copy of the match has come. One that hears enough others, none of
them ahead of it, proposes a higher term. They promise to follow no lower one, and it takes over.
"""

from __future__ import annotations

from ligretto_core import wire
from ligretto_core.match import TERM_STEP
from ligretto_core.peers import enough
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table import Table

VOTE_LASTS_MS = 500
TERM_MAX = 0xFFFFFF - TERM_STEP
_RETRY_MS = 450
_STAGGER_MS = 30  # for each member's number, so that retries don't collide
_DEFER_MS = 300


class Election:
    def __init__(self, table: Table, now: int) -> None:
        self._table = table
        self.began_at = now
        self._standing = False
        self._promised_at = later(now, -10_000)

    def hear(self, term: int, now: int) -> None:
        """Another device has proposed or promised this term."""
        if term > self._table.promised:
            self._promise(term, now)
            self._standing = False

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
                someone_ahead = True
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

    def _promise(self, term: int, now: int) -> None:
        self._table.promised = term
        self._promised_at = now
        self._table.hurry()
