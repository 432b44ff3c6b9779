"""What a seat can see, as bytes. A bot's sandbox gets these, so it has no hidden card to find."""

from ligretto_core.cards import DECK_SIZE
from ligretto_core.rules import HAND, Round

_PLACES = range(HAND)
_STACKS = DECK_SIZE + len(_PLACES)
VARIANT, NEW_ROUND = -2, -1  # where these are, after the cards


def pack(cards: Round, seat: int, new_round: bool) -> bytes:
    tops = [cards.top(seat, place) for place in _PLACES]
    stacks = [cards.in_stack((seat + step) % cards.seats) for step in range(cards.seats)]
    return bytes(cards.data[:DECK_SIZE]) + bytes([*tops, *stacks, cards.variant, new_round])


class Sight(Round):
    """A round as seat 0 sees it. Like any round's, its data starts with the centre."""

    def __init__(self, packed: bytes) -> None:
        super().__init__(len(packed[_STACKS:VARIANT]), bool(packed[VARIANT]))
        self.data[:] = packed

    def top(self, seat: int, place: int) -> int:
        return self.data[DECK_SIZE + place]

    def in_stack(self, seat: int) -> int:
        return self.data[_STACKS + seat]
