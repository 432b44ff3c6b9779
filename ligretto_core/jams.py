"""The search for a card that flipping would bring up."""

from __future__ import annotations

from ligretto_core.cards import NO_CARD
from ligretto_core.places import HAND, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ligretto_core.places import Places


def flips_find(cards: Places, seat: int, wanted: Callable[[Any, int, int], bool]) -> bool:
    """The referee asks this in mid-round, so it follows the cards without making lists of them."""
    in_waste, card = 0, cards.top(seat, WASTE)
    while card != NO_CARD:
        in_waste, card = in_waste + 1, cards.under(seat, card)
    card = cards.top(seat, WASTE)
    for from_bottom in range(in_waste, 0, -1):
        if from_bottom % 3 == 0 and wanted(cards, seat, card):
            return True
        card = cards.under(seat, card)
    flipped, card = 0, cards.top(seat, HAND)
    while card != NO_CARD:
        flipped, below = flipped + 1, cards.under(seat, card)
        # Every third card shows, in this pass or in the later ones, and so does the last.
        shows = flipped % 3 == 0 or (in_waste + flipped) % 3 == 0 or below == NO_CARD
        if shows and wanted(cards, seat, card):
            return True
        card = below
    return False
