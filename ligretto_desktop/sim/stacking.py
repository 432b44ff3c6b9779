"""Stacks the deck, so that a measurement or a test can start from the cards that it needs."""

from ligretto_core import cards
from ligretto_core.rules import STACK_SIZE, Round


def stacked_round(layouts: list[str], variant: bool = False) -> Round:
    """A layout for each seat: "R5 R6 / G1" has R5 on R6 on the stack, and G1 first in the row.

    The other cards that show are high ones. A stack that ends in "." has no more cards.
    """
    dealt = Round(len(layouts), variant)
    for seat, layout in enumerate(layouts):
        stack_text, _, row_text = layout.partition("/")
        stack = [cards.parse(name) for name in stack_text.replace(".", "").split()]
        row = [cards.parse(name) for name in row_text.split()]
        hand = sorted(set(range(cards.DECK_SIZE)) - {*stack, *row}, key=cards.number)
        while len(row) < dealt.row_size:
            row.append(hand.pop())
        while len(stack) < STACK_SIZE and "." not in stack_text:
            stack.append(hand.pop())
        hand[0], hand[2] = hand[2], hand[0]  # one flip shows a 1, so the round isn't jammed
        dealt.deal(seat, bytes(stack + row + hand), len(stack))
    return dealt
