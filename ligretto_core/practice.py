"""A table of one's own, for a rigged round. It has no link, and agrees to each move at once."""

from __future__ import annotations

from ligretto_core import moves
from ligretto_core.match import PLAYING, Match
from ligretto_core.table import Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.match import Seat
    from ligretto_core.rules import Round


class PracticeTable:
    """As much of a `Table` as a round needs. `player.act` moves the rivals' cards too."""

    went_on = False

    def __init__(self) -> None:
        self.player = Player(False)
        self.match = self.player.match
        self._watchers: list[Callable[[int], None]] = []

    def deal(self, seats: list[Seat], cards: Round, now: int) -> None:
        """Play is open at once."""
        self.match = match = Match(1)
        match.members, match.seats = [1], seats
        match.phase, match.variant, match.round = PLAYING, cards.variant, cards
        self.player.restart(match, 0, now)
        self._tell(moves.REPLACED)

    def watch(self, watcher: Callable[[int], None]) -> Callable[[], None]:
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)

    def step(self, now: int) -> None:
        while self.player.pending.size:
            move = self.player.pending.moves[0]
            if not self.match.apply(move):
                move |= moves.REFUSED
                self.match.apply(move)
            self.player.note(move, now)
            self._tell(move)

    def _tell(self, move: int) -> None:
        for watcher in self._watchers:
            watcher(move)
