"""Cards as people say them."""

from ligretto_core import cards

_COLOURS = ("red", "yellow", "green", "blue")


def spoken(card: int) -> str:
    return f"{_COLOURS[cards.colour(card)]} {cards.number(card)}"
