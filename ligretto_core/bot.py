"""All that a bot file needs: `choose(view)` looks at a View and returns a move."""

from __future__ import annotations

from ligretto_core import cards, moves, rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.rules import Round

STACK = rules.STACK
WASTE = rules.WASTE
FLIP = moves.FLIP
_COLOURS = ("red", "yellow", "green", "blue")


def play(source: int) -> int:
    """The move that puts this card in the centre."""
    return moves.claim(moves.PLAY, 0, 0, _checked(source))


def build(source: int, onto: int) -> int:
    """In the variant, the move that puts the stack's or the waste's card on one of the row."""
    return moves.claim(moves.BUILD, 0, 0, _checked(source), _checked(onto))


def _checked(source: int) -> int:
    if not isinstance(source, int) or not STACK <= source <= WASTE:
        raise ValueError(repr(source) + " is not one of view.sources")
    return source


class View:
    """What one player can see of a round: the cards that lie face up."""

    def __init__(self, round_: Round, seat: int) -> None:
        self._round = round_
        self._seat = seat
        self.row = tuple(range(rules.ROW, rules.ROW + round_.row_size))
        self.sources = (STACK,) + self.row + (WASTE,)

    def number(self, source: int) -> int:
        """1 to 10, or 0 where no card shows."""
        card = self._card(source)
        return 0 if card == cards.NO_CARD else cards.number(card)

    def colour(self, source: int) -> str:
        """One of "red", "yellow", "green" and "blue", or "" where no card shows."""
        card = self._card(source)
        return "" if card == cards.NO_CARD else _COLOURS[cards.colour(card)]

    def fits(self, source: int) -> bool:
        """Whether this card can go to the centre now."""
        return self._round.fits(self._card(source))

    def can_build(self, source: int, onto: int) -> bool:
        movable = source in (STACK, WASTE)
        return movable and self._round.builds_on(self._seat, self._card(source), onto)

    def piles(self, colour: str, number: int) -> int:
        """How many piles in the centre show this card."""
        if colour not in _COLOURS or not 1 <= number <= 10:
            raise ValueError("there is no card " + repr(colour) + " " + repr(number))
        return self._round.piles(_COLOURS.index(colour) * 10 + number - 1)

    def stacks(self) -> list[int]:
        """The heights of all Ligretto stacks, your own first."""
        seats = self._round.seats
        return [self._round.in_stack((self._seat + step) % seats) for step in range(seats)]

    def _card(self, source: int) -> int:
        return self._round.top(self._seat, _checked(source))
