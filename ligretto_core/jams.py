"""The search for a seat's useful cards.

A board goes through all twelve hands between two looks at its keys. So the search first marks
the cards that `Round.useful` would accept, and then reads the bytes of `places.py` itself.
"""

from __future__ import annotations

from struct import pack_into

from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.places import FIRST_SEAT, HAND, ROW, SEAT_BYTES, STACK, UNDER, WASTE

# What it finds: either, both or neither.
IN_REACH = 1  # one shows, or flipping would show it
IN_HAND = 2  # the hand or the waste holds one


def search(data: bytearray, seat: int, variant: bool, useful: bytearray) -> int:
    """`useful` is room for the marks, one for each card."""
    at, found = FIRST_SEAT + seat * SEAT_BYTES, 0
    # A card fits if a pile shows the one below it. This is `useful[1:] = data[:39]`, unallocated.
    pack_into("39s", useful, 1, data)
    useful[0] = useful[10] = useful[20] = useful[30] = 1
    for place in range(at + ROW, at + WASTE):
        if data[place] != NO_CARD and useful[data[place]]:
            found = IN_REACH
    if variant:  # any other card may also be built on the row
        for place in range(at + ROW, at + WASTE):
            if data[place] != NO_CARD and data[place] % 10:
                for colours_on in (10, 20, 30):
                    useful[(data[place] - 1 + colours_on) % DECK_SIZE] = 1
    for place in (STACK, WASTE):
        if data[at + place] != NO_CARD and useful[data[at + place]]:
            found = IN_REACH
    return found | _in_waste_and_hand(data, at, useful)


def _in_waste_and_hand(data: bytearray, at: int, useful: bytearray) -> int:
    """Flips show every third card, counted from the waste's bottom, and the hand's last."""
    under = at + UNDER
    in_waste = thirds = 0  # `thirds` has a bit for each useful card's depth, modulo 3
    card = data[at + WASTE]
    while card != NO_CARD:
        if useful[card]:
            thirds |= 1 << in_waste % 3
        in_waste += 1
        card = data[under + card]
    if thirds >> in_waste % 3 & 1:
        return IN_HAND | IN_REACH
    found, flipped = IN_HAND if thirds else 0, 0
    card = data[at + HAND]
    while card != NO_CARD:
        flipped += 1
        if useful[card]:
            # The pass that is under way counts from the top of the hand.
            if flipped % 3 == 0 or (in_waste + flipped) % 3 == 0 or data[under + card] == NO_CARD:
                return IN_HAND | IN_REACH
            found = IN_HAND
        card = data[under + card]
    return found
