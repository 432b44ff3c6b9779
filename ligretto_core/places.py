"""Where every card of a round lies. It knows no rule: `rules.Round` says what may move.

It is all one bytearray, so that copying or sending a round is one step. First comes how many piles
show each of the 40 cards, and whether the round is over. Each seat then has the top card of its
eight places, two counts, and for each of its cards the one that lies under it.
"""

from __future__ import annotations

from ligretto_core.cards import DECK_SIZE, NO_CARD

# The row is ROW, ROW + 1 and so on.
STACK = 0
ROW = 1
WASTE = 6
HAND = 7

_OVER = DECK_SIZE
FIRST_SEAT = _OVER + 1
_IN_STACK = 8
_IN_CENTRE = 9
UNDER = 10
SEAT_BYTES = UNDER + DECK_SIZE


class Places:
    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.data = bytearray(FIRST_SEAT + seats * SEAT_BYTES)
        self._sought = bytearray(1)  # a board's `find` takes bytes, and not a number

    @property
    def over(self) -> bool:
        return self.data[_OVER] != 0

    def top(self, seat: int, place: int) -> int:
        return self.data[FIRST_SEAT + seat * SEAT_BYTES + place]

    def under(self, seat: int, card: int) -> int:
        return self.data[FIRST_SEAT + seat * SEAT_BYTES + UNDER + card]

    def cards(self, seat: int, place: int) -> list[int]:
        """Every card of a place, from the top down."""
        found: list[int] = []
        card = self.top(seat, place)
        while card != NO_CARD:
            found.append(card)
            if card >= DECK_SIZE or len(found) > DECK_SIZE:
                break  # damaged data, which whoever is checking it will now see
            card = self.under(seat, card)
        return found

    def piles(self, card: int) -> int:
        """How many piles of the centre show this card."""
        return self.data[card]

    def in_stack(self, seat: int) -> int:
        return self.data[FIRST_SEAT + seat * SEAT_BYTES + _IN_STACK]

    def in_centre(self, seat: int) -> int:
        return self.data[FIRST_SEAT + seat * SEAT_BYTES + _IN_CENTRE]

    def shows(self, seat: int, card: int) -> bool:
        """Whether this card lies face up before this seat."""
        tops = FIRST_SEAT + seat * SEAT_BYTES
        self._sought[0] = card
        return self.data.find(self._sought, tops, tops + HAND) >= 0

    def covers(self, seat: int, card: int) -> bool:
        """Whether another card lies under this one."""
        return self.under(seat, card) != NO_CARD

    def _clear_all(self, seat: int) -> None:
        at = FIRST_SEAT + seat * SEAT_BYTES
        self.data[at : at + UNDER] = bytes([NO_CARD] * 8 + [0, 0])

    def _end(self) -> None:
        self.data[_OVER] = 1

    def _take(self, seat: int, place: int) -> int:
        data, at = self.data, FIRST_SEAT + seat * SEAT_BYTES
        card = data[at + place]
        data[at + place] = data[at + UNDER + card]
        if place == STACK:
            data[at + _IN_STACK] -= 1
        return card

    def _put(self, seat: int, place: int, card: int) -> None:
        data, at = self.data, FIRST_SEAT + seat * SEAT_BYTES
        data[at + UNDER + card] = data[at + place]
        data[at + place] = card
        if place == STACK:
            data[at + _IN_STACK] += 1

    def _put_in_centre(self, seat: int, card: int) -> None:
        data = self.data
        if card % 10:
            data[card - 1] -= 1
        data[card] += 1
        data[FIRST_SEAT + seat * SEAT_BYTES + _IN_CENTRE] += 1

    def _third_in_hand(self, seat: int) -> int:
        """Or the last of fewer. With no hand, the waste is read from its bottom up."""
        data, at = self.data, FIRST_SEAT + seat * SEAT_BYTES
        under, card = at + UNDER, data[at + HAND]
        if card != NO_CARD:
            for _ in range(2):
                if data[under + card] != NO_CARD:
                    card = data[under + card]
            return card
        third = second = card = data[at + WASTE]
        while card != NO_CARD and data[under + card] != NO_CARD:
            third, second = second, card
            card = data[under + card]
        return third

    def _turn(self, seat: int, source: int, target: int, most: int) -> bool:
        """Turn cards over one by one, between hand and waste. False if there were none."""
        data, at = self.data, FIRST_SEAT + seat * SEAT_BYTES
        card, top = data[at + source], data[at + target]
        if card == NO_CARD:
            return False
        under = at + UNDER
        while most and card != NO_CARD:
            link = under + card
            below, data[link] = data[link], top
            top, card = card, below
            most -= 1
        data[at + source], data[at + target] = card, top
        return True

    def _last_to_flip(self, seat: int) -> int:
        """The card that would be the hand's last, were the waste put back on it."""
        data, at = self.data, FIRST_SEAT + seat * SEAT_BYTES
        last, card = data[at + WASTE], data[at + HAND]
        under = at + UNDER
        while card != NO_CARD:
            last, card = card, data[under + card]
        return last

    def _put_below(self, seat: int, last: int, card: int) -> None:
        under = FIRST_SEAT + seat * SEAT_BYTES + UNDER
        self.data[under + last], self.data[under + card] = card, NO_CARD
