"""All that a bot file needs: `choose(view)` looks at a View and returns a move."""

from __future__ import annotations

from ligretto_core import cards, moves, rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.rules import Round

__all__ = ["COLOURS", "FLIP", "STACK", "WASTE", "View", "build", "play"]

STACK = rules.STACK
WASTE = rules.WASTE
COLOURS = ("red", "yellow", "green", "blue")


class Move(int):
    """A move is a number, which prints in words."""

    def __str__(self) -> str:
        move = int(self)
        if moves.kind(move) == moves.PLAY:
            return "play " + _in_words(moves.place(move))
        if moves.kind(move) == moves.BUILD:
            return "build " + _in_words(moves.place(move)) + " on " + _in_words(moves.onto(move))
        return "flip"

    __repr__ = __str__

    # Unless it is told how, a board can't sort these as it sorts numbers.
    def __lt__(self, other: int) -> bool:
        return int(self) < other + 0

    def __gt__(self, other: int) -> bool:
        return int(self) > other + 0


def _in_words(source: int) -> str:
    if source in (STACK, WASTE):
        return "the stack's card" if source == STACK else "the waste's card"
    return "the row's " + ("1st", "2nd", "3rd", "4th", "5th")[source - rules.ROW] + " card"


def _move(kind: int, source: int = 0, onto: int = 0) -> int:
    # The 1 makes every move larger than any source, so `return source` is never taken for one.
    return Move(moves.claim(kind, 1, 0, source, onto))


FLIP = _move(moves.FLIP)


def play(source: int) -> int:
    """The move that puts this card in the centre."""
    return _move(moves.PLAY, _checked(source))


def build(source: int, onto: int) -> int:
    """In the variant, the move that puts the stack's or the waste's card on one of the row."""
    return _move(moves.BUILD, _checked(source), _checked(onto))


def _checked(source: int) -> int:
    if not isinstance(source, int) or not STACK <= source <= WASTE:
        raise ValueError(repr(source) + " is not one of view.sources")
    return source


class View:
    """What one player can see of a round: the cards that lie face up."""

    def __init__(self, round_: Round, seat: int, new_round: bool = False) -> None:
        self.new_round = new_round  # true in a round's first look, and in no other
        self._round = round_
        self._seat = seat
        self.row = tuple(range(rules.ROW, rules.ROW + round_.row_size))
        self.sources = (STACK,) + self.row + (WASTE,)

    def number(self, source: int) -> int:
        """1 to 10, or 0 where no card shows."""
        card = self._card(source)
        return 0 if card == cards.NO_CARD else cards.number(card)

    def colour(self, source: int) -> str:
        """One of COLOURS, or "" where no card shows."""
        card = self._card(source)
        return "" if card == cards.NO_CARD else COLOURS[cards.colour(card)]

    def fits(self, source: int) -> bool:
        """Whether this card can go to the centre now."""
        return self._round.fits(self._card(source))

    def can_build(self, source: int, onto: int) -> bool:
        """Whether this card can go on that one of the row. Without the variant, it never can."""
        card, onto = self._card(source), _checked(onto)
        return source in (STACK, WASTE) and self._round.builds_on(self._seat, card, onto)

    def piles(self, colour: str, number: int) -> int:
        """How many piles in the centre show this card. None shows a 0, an 11 or an empty place."""
        if colour not in COLOURS and colour != "":
            raise ValueError(repr(colour) + " is not one of " + ", ".join(COLOURS))
        if not colour or not 1 <= number <= 10:
            return 0
        return self._round.piles(COLOURS.index(colour) * 10 + number - 1)

    def stacks(self) -> list[int]:
        """The heights of all Ligretto stacks, your own first."""
        seats = self._round.seats
        return [self._round.in_stack((self._seat + step) % seats) for step in range(seats)]

    def _card(self, source: int) -> int:
        return self._round.top(self._seat, _checked(source))
