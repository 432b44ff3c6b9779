"""The rules of Ligretto, in the order of the sheet. docs/rules.md has them in words.

A move that the rules forbid returns False and changes nothing.
"""

from __future__ import annotations

from ligretto_core.cards import DECK_SIZE, NO_CARD, colour, number
from ligretto_core.jams import IN_HAND, IN_REACH, search
from ligretto_core.places import HAND as HAND
from ligretto_core.places import ROW as ROW
from ligretto_core.places import STACK as STACK
from ligretto_core.places import WASTE as WASTE
from ligretto_core.places import Places

SEATS_MIN = 2
SEATS_MAX = 12
STACK_SIZE = 10
TARGET = 99


class Round(Places):
    # The deal

    def __init__(self, seats: int, variant: bool = False) -> None:
        super().__init__(seats)
        self.variant = variant
        self.row_size = max(3, 7 - seats)  # five cards with two players, four with three
        self._marks = bytearray(DECK_SIZE)  # for the search in `prospects`

    def deal(self, seat: int, deck: bytes | bytearray, stack_size: int = STACK_SIZE) -> None:
        """Lay out a deck: the stack from its top down, the row, then the hand from its top down."""
        self._clear_all(seat)
        for index in range(DECK_SIZE - 1, -1, -1):
            if index < stack_size:
                self._put(seat, STACK, deck[index])
            elif index < stack_size + self.row_size:
                self._put(seat, ROW + index - stack_size, deck[index])
            else:
                self._put(seat, HAND, deck[index])

    # Play

    def fits(self, card: int) -> bool:
        """A 1 opens a pile. Any other card needs a pile that shows the card below it."""
        return card != NO_CARD and (card % 10 == 0 or self.data[card - 1] > 0)

    def play(self, seat: int, place: int) -> bool:
        """Move the top card of the stack, the waste or a place in the row to the centre."""
        if self.over or not STACK <= place <= WASTE or not self.fits(self.top(seat, place)):
            return False
        self._put_in_centre(seat, self._take(seat, place))
        if ROW <= place < WASTE and self.top(seat, place) == NO_CARD:  # a gap is filled at once
            self._put(seat, place, self._take(seat, STACK))
        if not self.in_stack(seat):
            self._end()
        return True

    def flip(self, seat: int) -> bool:
        """Turn three cards onto the waste. With no hand left, the waste is turned over first."""
        if self.over:
            return False
        if self.top(seat, HAND) == NO_CARD:
            self._turn(seat, WASTE, HAND, DECK_SIZE)
        return self._turn(seat, HAND, WASTE, 3)

    def next_flip(self, seat: int) -> int:
        """The card that a flip would turn up, or NO_CARD if there can be no flip."""
        return NO_CARD if self.over else self._third_in_hand(seat)

    # The end of a round

    def would_stop(self, seat: int, place: int) -> bool:
        """Whether moving the top card of this place would empty the stack."""
        if self.in_stack(seat) != 1 or place >= WASTE:
            return False
        return place == STACK or not self.covers(seat, self.top(seat, place))

    def stopper(self) -> int | None:
        """The seat whose empty stack has ended the round."""
        for seat in range(self.seats):
            if not self.in_stack(seat):
                return seat
        return None

    def concede(self) -> bool:
        """End the round by agreement."""
        if self.over:
            return False
        self._end()
        return True

    def score(self, seat: int) -> int:
        return self.in_centre(seat) - 2 * self.in_stack(seat)

    # The variant

    def builds_on(self, seat: int, card: int, place: int) -> bool:
        """A card may go on one of the seat's own row that is one higher, and of another colour."""
        if not self.variant or card == NO_CARD or not ROW <= place < ROW + self.row_size:
            return False
        base = self.top(seat, place)
        return base != NO_CARD and number(base) == number(card) + 1 and colour(base) != colour(card)

    def build_place(self, seat: int, card: int) -> int:
        """The first place in the row that this card can be built on, or 0 for none."""
        if self.variant:
            for place in range(ROW, ROW + self.row_size):
                if self.builds_on(seat, card, place):
                    return place
        return 0

    def build(self, seat: int, place: int, onto: int) -> bool:
        """Move the top of the stack or waste onto the row."""
        if self.over or place not in (STACK, WASTE):
            return False
        if not self.builds_on(seat, self.top(seat, place), onto):
            return False
        self._put(seat, onto, self._take(seat, place))
        if not self.in_stack(seat):
            self._end()
        return True

    # Jams

    def useful(self, seat: int, card: int, in_row: bool = False) -> bool:
        return self.fits(card) or (not in_row and self.build_place(seat, card) > 0)

    def can_move(self, seat: int) -> bool:
        """Whether this seat has a useful card showing, or one that flipping would show."""
        return self.prospects(seat) & IN_REACH > 0

    def jammed(self) -> bool:
        return not self.over and not any(self.can_move(seat) for seat in range(self.seats))

    def dead(self) -> bool:
        """Whether a jam is past mending: no hand or waste holds a useful card."""
        return not any(self.prospects(seat) & IN_HAND for seat in range(self.seats))

    def unjam(self) -> bool:
        return self.jammed() and self.break_jam(self.dead())

    def break_jam(self, dead: bool) -> bool:
        """One step out of a jam: shift every hand, or end a dead round."""
        if dead:
            return self.concede()
        for seat in range(self.seats):
            self.shift(seat)
        return True

    def shift(self, seat: int) -> None:
        """Put waste and hand back together, and move the top card to the bottom."""
        bottom = self._last_to_flip(seat)
        self._turn(seat, WASTE, HAND, DECK_SIZE)
        if self.top(seat, HAND) != bottom:
            self._put_below(seat, bottom, self._take(seat, HAND))

    def prospects(self, seat: int) -> int:
        """Whether this seat has a useful card IN_REACH, and whether it has one IN_HAND."""
        return search(self.data, seat, self.variant, self._marks)


# The end of a match


def default_round_limit(seats: int) -> int:
    """Big tables score so little that they may never reach 99. 0 means no limit."""
    return 10 if seats > 4 else 0


def winners(totals: list[int], rounds_scored: int, round_limit: int) -> list[int]:
    """The seats that have won the match; empty while it goes on."""
    best = max(totals)
    if best < TARGET and not 0 < round_limit <= rounds_scored:
        return []
    return [seat for seat, total in enumerate(totals) if total == best]
