"""How much of a match is the player's own doing, since a bot stands in for whoever is missing."""

from __future__ import annotations

from ligretto_core.cards import DECK_SIZE
from ligretto_core.match import PLAYING, STOPPED
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table import Player


class OwnPlay:
    """What was played before a restart is taken to be the player's, but has no time."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self.rounds = player.match.rounds_scored()  # of this match
        self.plays = 0  # in this round
        self.ms = -1  # this round's, without pauses, jams and waits; -1 if we missed its start
        self._deal = self._running_since = -1

    def step(self, now: int) -> None:
        match = self._player.match
        if match.deal != self._deal:
            begun = match.phase >= PLAYING or any(match.round.data[:DECK_SIZE])
            self._deal, self.ms, self.plays = match.deal, -1 if begun else 0, 0
            if begun and match.phase < STOPPED and not match.away >> self._player.me & 1:
                self.plays = match.round.in_centre(self._player.seat)
            if match.round_number <= 1 and match.phase < STOPPED:
                self.rounds = 0
        elif self._running_since >= 0 and self.ms >= 0:
            self.ms += age(now, self._running_since)
        self._running_since = now if match.phase == PLAYING and not self._player.cut_off else -1

    def stopped_in(self) -> int:
        """How many ms the player took to empty the stack, with no card played for them, or -1."""
        cards, seat = self._player.match.round, self._player.seat
        return self.ms if cards.stopper() == seat and self.plays >= cards.in_centre(seat) else -1
