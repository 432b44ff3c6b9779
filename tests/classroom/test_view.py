"""What a bot sees, in the game and in a sandbox."""

import pytest

from ligretto_core import cards
from ligretto_core.bot import STACK, WASTE, View
from ligretto_core.rules import Round
from ligretto_desktop.classroom.sandbox import sight


def deck(tops):
    """The stack's first two cards, then the row."""
    named = [cards.parse(word) for word in tops.split()]
    rest = [card for card in range(40) if card not in named]
    return bytes(named[:2] + rest[:8] + named[2:] + rest[8:])


def in_a_sandbox(round_, seat):
    return View(sight.Sight(sight.pack(round_, seat, False)), 0)


@pytest.mark.parametrize("view_of", [View, in_a_sandbox])
def test_a_view_shows_the_cards_that_lie_face_up(view_of):
    round_ = Round(3, variant=True)
    for seat, tops in enumerate(["G1 G5 B2 B3 B4 B5", "Y9 Y1 G2 B10 Y10 R7", "R3 R4 B2 B3 B4 B5"]):
        round_.deal(seat, deck(tops))
    assert round_.play(0, STACK)
    view = view_of(round_, 1)
    assert view.sources == (STACK, *view.row, WASTE) and len(view.row) == 4
    assert [view.number(source) for source in view.sources] == [9, 2, 10, 10, 7, 0]
    assert [view.colour(source) for source in (STACK, view.row[0], WASTE)] == [
        "yellow",
        "green",
        "",
    ]
    assert [source for source in view.sources if view.fits(source)] == [view.row[0]]
    assert [onto for onto in view.row if view.can_build(STACK, onto)] == [view.row[1]]
    assert (view.piles("green", 1), view.piles("red", 1), view.piles("green", 0)) == (1, 0, 0)
    assert view.stacks() == [10, 10, 9]
