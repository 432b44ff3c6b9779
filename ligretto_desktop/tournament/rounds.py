"""One round on a simulated clock."""

from collections.abc import Sequence
from operator import attrgetter

from ligretto_core import moves
from ligretto_core.chance import Chance
from ligretto_core.opponents.opponent import Opponent
from ligretto_core.rules import Round

_JAM_CHECK_MS = 1000
# Ten flips go through a whole hand, so this is four chances to see the card.
_PATIENCE_TURNS = 40


class SeatedBot(Opponent):
    def take_turn(self, cards: Round, now: int) -> bool:
        """Act, and look again. True if a card was played or built."""
        moved = moves.make(self.plan, cards) and self.plan & moves.KIND != moves.FLIP
        if not cards.over:
            self.look(cards, now)
        return moved


def deal(seats: int, variant: bool, chance: Chance) -> Round:
    cards = Round(seats, variant)
    for seat in range(seats):
        cards.deal(seat, chance.deck())
    return cards


def play_round(cards: Round, bots: Sequence[SeatedBot]) -> None:
    """Play until the round is over. It ends even if nobody will play a card."""
    for bot in bots:
        bot.look(cards, 0)
    able: set[int] = set()  # the seats with a useful card, once the table has gone quiet
    passed = [0] * cards.seats  # the turns that a bot's file has let go by with one
    check_at = _JAM_CHECK_MS
    while not cards.over:
        mover = min(bots, key=attrgetter("due_at"))
        now = mover.due_at
        if mover.take_turn(cards, now):
            able, passed, check_at = set(), [0] * cards.seats, now + _JAM_CHECK_MS
            continue
        passed[mover.seat] += mover.choose is not None and mover.seat in able
        if now < check_at:
            continue
        # Flips alone can cause a jam: a card that was overlooked may never come to the top again.
        check_at = now + _JAM_CHECK_MS
        able = {seat for seat in range(cards.seats) if cards.can_move(seat)}
        if all(passed[seat] >= _PATIENCE_TURNS for seat in able):
            willing = [seat for seat, turns in enumerate(passed) if turns < _PATIENCE_TURNS]
            jam = _AmongTheWilling(cards, willing)
            while jam.unjam():
                pass
            for bot in bots:
                if not cards.over:
                    bot.look(cards, now)


class _AmongTheWilling(Round):
    """The same cards, where one that its owner won't play is no reason to wait."""

    def __init__(self, cards: Round, willing: list[int]) -> None:
        super().__init__(cards.seats, cards.variant)
        self._no_building = no_building = Round(cards.seats)
        self.data = no_building.data = cards.data
        self._willing = willing
        # A bot that has only declined to build may well play a card that a shift brings up.
        self._playing = [seat for seat in range(cards.seats) if not no_building.can_move(seat)]

    def prospects(self, seat: int) -> int:
        if seat in self._willing:
            return super().prospects(seat)
        return self._no_building.prospects(seat) if seat in self._playing else 0
