"""The built-in bots. They see what a player sees, overlook cards, and take human time."""

from __future__ import annotations

from ligretto_core import moves
from ligretto_core.rules import STACK, WASTE
from ligretto_core.ticks import later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.chance import Chance
    from ligretto_core.rules import Round

    Choice = Callable[[Round, int], int]  # a move for this seat

LEVELS = ("novice", "easy", "medium", "hard", "expert")  # a level counts from 1
STAND_IN_LEVEL = 3
FILE_LEVEL = 4  # the pace of a bot's file, whose choices are its own

# For each level:
PACE_MS = (2800, 1900, 1300, 900, 620)  # the average time for a move or a flip
OVERSIGHT = (40, 25, 14, 6, 1)  # cards overlooked in 100


class Opponent:
    """Looks, makes up its mind, and moves its hand a little later."""

    def __init__(
        self, seat: int, level: int, chance: Chance, choose: Choice | None, now: int = 0
    ) -> None:
        self.seat = seat
        self.level = level
        self.chance = chance
        self.choose = choose
        self.plan, self.due_at = 0, now  # it has no plan until its first look

    def look(self, cards: Round, now: int) -> None:
        move = self.choose(cards, self.seat) if self.choose else self._choose(cards)
        card = cards.top(self.seat, moves.place(move))
        # The plan names its card, so it comes to nothing if that card has gone meanwhile.
        self.plan = move | moves.claim(0, 0, self.seat, 0, 0, card)
        pace = PACE_MS[self.level - 1] // 2
        # The sum of two draws bunches round the average, as people's times do.
        thinking_ms = pace + self.chance.below(pace) + self.chance.below(pace)
        self.due_at = later(now, thinking_ms)

    def _choose(self, cards: Round) -> int:
        # The stack comes first, since each card left there costs two points; the row drains it.
        for place in range(STACK, WASTE + 1):
            card = cards.top(self.seat, place)
            if cards.fits(card) and self._notices():
                return moves.claim(moves.PLAY, 0, 0, place)
            # Building from the waste buries a row card, but may be all that is left to do.
            if place == STACK or (place == WASTE and self.chance.below(4) == 0):
                onto = cards.build_place(self.seat, card)
                if onto and self._notices():
                    return moves.claim(moves.BUILD, 0, 0, place, onto)
        return moves.FLIP

    def _notices(self) -> bool:
        return self.chance.below(100) >= OVERSIGHT[self.level - 1]
