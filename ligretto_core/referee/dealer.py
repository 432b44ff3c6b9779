"""The referee's pacing of a match: it deals, counts down, sees jams and makes scores final."""

from __future__ import annotations

from binascii import crc32

from ligretto_core import moves, rules
from ligretto_core.chance import Chance
from ligretto_core.jams import IN_REACH
from ligretto_core.match import (
    COUNTDOWN,
    COUNTDOWN_MS,
    DEALT,
    JAMMED,
    PAUSED,
    PLAYING,
    SCORED,
    STOPPED,
    WON,
)
from ligretto_core.protocol import wire
from ligretto_core.protocol.peers import enough
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.protocol.copy import Copy

_LOBBY_MS = 700  # long enough for a latecomer to say hello before a rematch
_DEALT_MS = 600
_SLOWEST_MS = 4000
_JAM_CHECK_MS = 1000
_JAM_NOTICE_MS = 1500
_STOP_MS = 1800


class Dealer:
    def __init__(self, copy: Copy, now: int) -> None:
        self._copy = copy
        self.rematch = False  # the match is over, and all who are here want another
        self._phase = -1
        self._began_at = self._checked_at = now
        self._began_count = self._checked_count = -1

    def step(self, now: int) -> None:
        copy = self._copy
        match = copy.match
        phase = match.phase
        if phase != self._phase:
            self._phase = phase
            self._began_at, self._began_count = now, match.count
        waited = age(now, self._began_at)
        if phase == PLAYING:
            self._look_for_a_jam(now)
        elif phase == DEALT:
            if waited > _SLOWEST_MS or (waited > _DEALT_MS and self._informed() == copy.present()):
                self._announce(COUNTDOWN, now)
        elif phase == COUNTDOWN:
            if waited >= COUNTDOWN_MS:
                self._announce(PLAYING, now)
        elif phase == JAMMED:
            # The table searches a few seats in each step, and we wait until it has seen them all.
            if waited > _JAM_NOTICE_MS and match.search(0) and not copy.apply(moves.UNJAM, now):
                self._announce(PLAYING, now)
        elif phase == STOPPED:
            # Once most devices know how the round ended, no later referee can end it otherwise.
            if waited > _STOP_MS and enough(copy.peers, self._informed()):
                self._announce(SCORED, now)
        elif self._all_ready(now):
            if phase == PAUSED:
                self._announce(STOPPED, now)
            elif phase == WON:
                self.rematch = True
            elif phase == SCORED or (waited > _LOBBY_MS and len(match.seats) >= rules.SEATS_MIN):
                self._deal(now)

    def _deal(self, now: int) -> None:
        copy = self._copy
        match, chance = copy.match, Chance(copy.entropy(12))
        match.round = rules.Round(len(match.seats), match.variant)
        for number, seat in enumerate(match.seats):
            match.round.deal(number, chance.deck(), seat.stack_size)
        match.deal = crc32(match.round.data) & 0xFFFFFF
        match.round_number += 1
        match.enter(DEALT)
        copy.ready(False)
        copy.publish(now)

    def _announce(self, phase: int, now: int) -> None:
        self._copy.apply(moves.ruling(moves.NEW_PHASE, phase), now)

    def _informed(self) -> int:
        """A bit for each member who is known to have reached this phase under this referee."""
        copy = self._copy
        informed = 1 << copy.me
        for member in range(len(copy.peers)):
            peer = copy.peers[member]
            if peer.present and peer.term == copy.match.term and peer.count >= self._began_count:
                informed |= 1 << member
        return informed

    def _all_ready(self, now: int) -> bool:
        copy = self._copy
        match = copy.match
        ready = copy.willing() << copy.me
        informed = self._informed() & ~(1 << copy.me)
        for member in range(len(copy.peers)):
            peer = copy.peers[member]
            if informed >> member & 1 and peer.count >= copy.history.oldest:
                ready |= (peer.flags & wire.WILLING > 0) << member
        if ready != match.ready:
            copy.apply(moves.ruling(moves.READY, ready), now)
        everyone = (1 << len(match.members)) - 1
        needed = copy.present() if match.phase == WON else everyone & ~match.away
        return ready & needed == needed

    def _look_for_a_jam(self, now: int) -> None:
        match = self._copy.match
        due = match.count != self._checked_count and age(now, self._checked_at) > _JAM_CHECK_MS
        if due and match.search(1):
            if match.prospects & IN_REACH:
                self._checked_at, self._checked_count = now, match.count
                match.search_afresh()
            else:
                self._announce(JAMMED, now)
