"""One round of Ligretto. A move that the rules forbid returns False and changes nothing."""

from __future__ import annotations

from ligretto_core.cards import DECK_SIZE, NO_CARD, colour, number

SEATS_MIN = 2
SEATS_MAX = 12
STACK_SIZE = 10
TARGET = 99

# The places where a seat keeps cards. The row is ROW, ROW + 1 and so on.
STACK = 0
ROW = 1
WASTE = 6
HAND = 7

# A round is one bytearray, so that copying or sending it is one step. It starts with how many
# piles show each of the 40 cards, and whether the round is over. Each seat then has the top card
# of its eight places, two counts, and for each of its cards the one that lies under it.
_OVER = DECK_SIZE
_FIRST_SEAT = _OVER + 1
_IN_STACK = 8
_IN_CENTRE = 9
_UNDER = 10
_SEAT_BYTES = _UNDER + DECK_SIZE


def default_round_limit(seats: int) -> int:
    """Big tables score so little that they may never reach 99. 0 means no limit."""
    return 10 if seats > 4 else 0


def winners(totals: list[int], rounds_scored: int, round_limit: int) -> list[int]:
    """The seats that have won the match; empty while it goes on."""
    best = max(totals)
    if best < TARGET and not 0 < round_limit <= rounds_scored:
        return []
    return [seat for seat, total in enumerate(totals) if total == best]


class Round:
    def __init__(self, seats: int, variant: bool = False) -> None:
        self.seats = seats
        self.variant = variant
        self.row_size = max(3, 7 - seats)
        self.data = bytearray(_FIRST_SEAT + seats * _SEAT_BYTES)

    def deal(self, seat: int, deck: bytes | bytearray, stack_size: int = STACK_SIZE) -> None:
        """Lay out a deck: the stack from its top down, the row, then the hand from its top down."""
        at = _FIRST_SEAT + seat * _SEAT_BYTES
        self.data[at : at + _UNDER] = bytes([NO_CARD] * 8 + [stack_size, 0])
        for index in range(DECK_SIZE - 1, -1, -1):
            if index < stack_size:
                place = STACK
            elif index < stack_size + self.row_size:
                place = ROW + index - stack_size
            else:
                place = HAND
            self._put(seat, place, deck[index])

    @property
    def over(self) -> bool:
        return self.data[_OVER] != 0

    def top(self, seat: int, place: int) -> int:
        return self.data[_FIRST_SEAT + seat * _SEAT_BYTES + place]

    def cards(self, seat: int, place: int) -> list[int]:
        """Every card of a place, from the top down."""
        under = _FIRST_SEAT + seat * _SEAT_BYTES + _UNDER
        found: list[int] = []
        card = self.top(seat, place)
        while card != NO_CARD:
            found.append(card)
            if card >= DECK_SIZE or len(found) > DECK_SIZE:
                break  # damaged data, which whoever is checking it will now see
            card = self.data[under + card]
        return found

    def piles(self, card: int) -> int:
        """How many piles of the centre show this card."""
        return self.data[card]

    def in_stack(self, seat: int) -> int:
        return self.top(seat, _IN_STACK)

    def in_centre(self, seat: int) -> int:
        return self.top(seat, _IN_CENTRE)

    def score(self, seat: int) -> int:
        return self.in_centre(seat) - 2 * self.in_stack(seat)

    def fits(self, card: int) -> bool:
        return card != NO_CARD and (card % 10 == 0 or self.data[card - 1] > 0)

    def shows(self, seat: int, card: int) -> bool:
        """Whether this card lies face up before this seat."""
        tops = _FIRST_SEAT + seat * _SEAT_BYTES
        for at in range(tops, tops + HAND):  # noqa: SIM110 - a generator would allocate
            if self.data[at] == card:
                return True
        return False

    def covers(self, seat: int, card: int) -> bool:
        """Whether another card lies under this one."""
        return self.top(seat, _UNDER + card) != NO_CARD

    def builds_on(self, seat: int, card: int, place: int) -> bool:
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

    def would_stop(self, seat: int, place: int) -> bool:
        """Whether moving the top card of this place would empty the stack."""
        if self.in_stack(seat) != 1 or place >= WASTE:
            return False
        return place == STACK or not self.covers(seat, self.top(seat, place))

    def could_stop(self, seat: int) -> bool:
        """Whether one move of this seat's could end the round now."""
        if self.in_stack(seat) == 1:
            for place in range(WASTE):
                if self.fits(self.top(seat, place)) and self.would_stop(seat, place):
                    return True
            return self.build_place(seat, self.top(seat, STACK)) > 0
        return False

    def play(self, seat: int, place: int) -> bool:
        """Move the top card of the stack, the waste or a place in the row to the centre."""
        if self.over or not STACK <= place <= WASTE or not self.fits(self.top(seat, place)):
            return False
        card = self._take(seat, place)
        if number(card) > 1:
            self.data[card - 1] -= 1
        self.data[card] += 1
        self.data[_FIRST_SEAT + seat * _SEAT_BYTES + _IN_CENTRE] += 1
        if STACK < place < WASTE and self.top(seat, place) == NO_CARD:
            self._put(seat, place, self._take(seat, STACK))
        return True

    def build(self, seat: int, place: int, onto: int) -> bool:
        """The variant: move the top of the stack or waste onto the row."""
        if self.over or place not in (STACK, WASTE):
            return False
        if not self.builds_on(seat, self.top(seat, place), onto):
            return False
        self._put(seat, onto, self._take(seat, place))
        return True

    def flip(self, seat: int) -> bool:
        if self.over:
            return False
        if self.top(seat, HAND) == NO_CARD:
            self._turn(seat, WASTE, HAND, DECK_SIZE)
        return self._turn(seat, HAND, WASTE, 3) > 0

    def concede(self) -> bool:
        """End the round by agreement."""
        if self.over:
            return False
        self.data[_OVER] = 1
        return True

    def jammed(self) -> bool:
        """Whether no player has a useful card showing, or one that flipping would show."""
        return not self.over and not any(self.can_move(seat) for seat in range(self.seats))

    def can_move(self, seat: int) -> bool:
        """Whether this seat has a useful card showing, or one that flipping would show."""
        for place in range(ROW, WASTE):
            if self.fits(self.top(seat, place)):
                return True
        if self._useful(seat, self.top(seat, STACK)) or self._useful(seat, self.top(seat, WASTE)):
            return True
        # The referee asks this in mid-round, so it follows the cards without making lists of them.
        data, under = self.data, _FIRST_SEAT + seat * _SEAT_BYTES + _UNDER
        in_waste, card = 0, self.top(seat, WASTE)
        while card != NO_CARD:
            in_waste, card = in_waste + 1, data[under + card]
        card = self.top(seat, WASTE)
        for from_bottom in range(in_waste, 0, -1):
            if from_bottom % 3 == 0 and self._useful(seat, card):
                return True
            card = data[under + card]
        flipped, card = 0, self.top(seat, HAND)
        while card != NO_CARD:
            flipped, below = flipped + 1, data[under + card]
            # Every third card shows, in this pass or in the later ones, and so does the last.
            shows = flipped % 3 == 0 or (in_waste + flipped) % 3 == 0 or below == NO_CARD
            if shows and self._useful(seat, card):
                return True
            card = below
        return False

    def dead(self) -> bool:
        """Whether a jam is past mending: no hand or waste holds a useful card."""
        for seat in range(self.seats):
            for card in self._flipping_order(seat):
                if self._useful(seat, card):
                    return False
        return True

    def unjam(self) -> bool:
        """One step out of a jam: shift every hand, or end a dead round."""
        if not self.jammed():
            return False
        if self.dead():
            return self.concede()
        for seat in range(self.seats):
            self.shift(seat)
        return True

    def shift(self, seat: int) -> None:
        """Put waste and hand back together, and move the top card to the bottom."""
        cards = self._flipping_order(seat)
        at = _FIRST_SEAT + seat * _SEAT_BYTES
        self.data[at + WASTE] = self.data[at + HAND] = NO_CARD
        for card in reversed(cards[1:] + cards[:1]):
            self._put(seat, HAND, card)

    def _flipping_order(self, seat: int) -> list[int]:
        return self.cards(seat, WASTE)[::-1] + self.cards(seat, HAND)

    def _useful(self, seat: int, card: int) -> bool:
        return self.fits(card) or self.build_place(seat, card) > 0

    def _take(self, seat: int, place: int) -> int:
        data, at = self.data, _FIRST_SEAT + seat * _SEAT_BYTES
        card = data[at + place]
        data[at + place] = data[at + _UNDER + card]
        if place == STACK:
            data[at + _IN_STACK] -= 1
            data[_OVER] = data[at + _IN_STACK] == 0
        return card

    def _put(self, seat: int, place: int, card: int) -> None:
        data, at = self.data, _FIRST_SEAT + seat * _SEAT_BYTES
        data[at + _UNDER + card] = data[at + place]
        data[at + place] = card

    def _turn(self, seat: int, source: int, target: int, most: int) -> int:
        """Turn cards over one by one, and say how many there were."""
        turned = 0
        while turned < most and self.top(seat, source) != NO_CARD:
            self._put(seat, target, self._take(seat, source))
            turned += 1
        return turned
