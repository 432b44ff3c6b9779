"""How devices that have lost their referee agree on a new one.

Each keeps saying how far its copy of the match has come. One that hears enough others, none of
them ahead of it, proposes a higher term. They promise to follow no lower one, and it takes over.
"""

from __future__ import annotations

from ligretto_core import moves
from ligretto_core.match import JAMMED, PLAYING, TERM_STEP, WON
from ligretto_core.protocol import wire
from ligretto_core.protocol.peers import enough
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match
    from ligretto_core.protocol.copy import Copy

VOTE_LASTS_MS = 500
TERM_MAX = 0xFFFFFF - TERM_STEP
_RETRY_MS = 450
_STAGGER_MS = 30  # for each member's number, so that retries don't collide
_DEFER_MS = 300
_GONE_HOME_MS = 3000
_WAITING_MS = 2000  # most elections are over sooner, and the players needn't know
_AHEAD_MS = 1500


class Election:
    def __init__(self, copy: Copy, now: int) -> None:
        self._copy = copy
        self.going_on = False  # our player has chosen to go on with bots
        self._began_at = now
        self._proposing = False
        self._promised_at = self._someone_ahead_at = later(now, -10_000)

    def waiting(self, now: int) -> bool:
        return age(now, self._began_at) >= _WAITING_MS

    def flags(self, now: int) -> int:
        return wire.ORPHAN | self.waiting(now) * wire.WAITING

    def someone_is_ahead(self, now: int) -> bool:
        return age(now, self._someone_ahead_at) < _AHEAD_MS

    def all_have_gone_home(self, now: int) -> bool:
        return self._copy.wish and age(now, self._began_at) > _GONE_HOME_MS

    def give_up_on_the_missing(self) -> None:
        self.going_on = True
        self._copy.player.touch(True)

    def hear(self, term: int, now: int) -> None:
        """Another device has proposed or promised this term."""
        if term > self._copy.promised:
            self._promise(term, now)
            self._proposing = False

    def take_snapshot(self, new: Match | None, now: int) -> None:
        """Another device may have come further than we have, or to the end of the match."""
        copy, mine = self._copy, self._copy.match
        if not new or copy.serial not in new.members:
            return
        if new.phase == WON or (new.term, new.count) > (mine.term, mine.count):
            self.hear(new.term, now)
            copy.replace(new, now)

    def speaks_to(self, asker: int, now: int) -> bool:
        """Whether to answer a HELLO. If every orphan sent its snapshot, they would swamp the link.

        The one that has come furthest does, and now and then another, in case that is out of reach.
        """
        copy = self._copy
        mine, first = (copy.match.term, copy.match.count, -copy.me), True
        for member, peer in enumerate(copy.peers):
            if member == asker and peer.present and (peer.term, peer.count) >= mine[:2]:
                return False
            if member != copy.me and peer.present:
                first &= (peer.term, peer.count, -member) < mine
        return first or now % 16 == 0

    def won(self, now: int) -> bool:
        copy = self._copy
        mine = copy.match
        behind_us = voters = 1 << copy.me
        someone_ahead = False
        for member, peer in enumerate(copy.peers):
            if member == copy.me:
                continue
            peer.expire(now, VOTE_LASTS_MS)
            if not peer.present or not peer.flags & wire.ORPHAN:
                continue
            if peer.term > mine.term or (peer.term == mine.term and peer.count > mine.count):
                someone_ahead, self._someone_ahead_at = True, now
            else:
                behind_us |= 1 << member
                voters |= (peer.promised == copy.promised) << member
        if self._proposing:  # a proposal stands until a higher one is heard
            return enough(copy.peers, voters)
        # The device that knows most goes first, so that no move is taken back needlessly.
        wait = _RETRY_MS + copy.me * _STAGGER_MS + someone_ahead * _DEFER_MS
        deferring = someone_ahead and age(now, self._began_at) < 2 * _DEFER_MS
        due = age(now, self._promised_at) > wait and not deferring
        if due and enough(copy.peers, behind_us) and copy.promised < TERM_MAX:
            self._promise((copy.promised // TERM_STEP + 1) * TERM_STEP + copy.me, now)
            self._proposing = True
        return False

    def open_term(self, now: int) -> None:
        """We have won, and are the referee."""
        copy = self._copy
        waited = self.waiting(now)
        for member, peer in enumerate(copy.peers):
            waited |= peer.present and peer.flags & (wire.WAITING | wire.UNSURE) > 0
            if member != copy.me and peer.promised != copy.promised:
                peer.expire(now, -1)  # it didn't vote for us, so it is absent until it reports
        copy.peers[copy.me].doubt(False)
        copy.apply(moves.ruling(moves.NEW_TERM, copy.promised), now)
        if waited and PLAYING <= copy.match.phase <= JAMMED:  # nobody has a thumb ready
            copy.player.request(moves.PAUSE, 0, now)
            copy.player.request(moves.RESUME, 0, now)

    def _promise(self, term: int, now: int) -> None:
        self._copy.promise(term)
        self._copy.player.touch(True)
        self._promised_at = now
