"""Paints the cards of the play screen, one at a time. It knows how they look, not when."""

from __future__ import annotations

from ligretto.screen import art
from ligretto.screen.plates import face
from ligretto_core.cards import NO_CARD
from ligretto_core.rules import STACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.surface import Surface
    from ligretto.staging.layout import Layout

# How a card looks is its number, with these bits on top.
DIMMED = 0x100  # hints are on and it can't be played, or the tutorial points elsewhere
COVERING = 0x200  # another card of the row lies under it
UNPAINTED = 0xF0FF

# How a cell of the centre looks is how many piles show its card, up to this, with the seat that
# played it, counted from 1, in the upper four bits.
MANY_PILES = 2


class Painter:
    def __init__(self, surface: Surface, layout: Layout, seat: int, names: list[str]) -> None:
        self._surface, self._layout = surface, layout
        self._seat, self._names = seat, names
        self._width, self._height = surface.widths[art.FACES], surface.heights[art.FACES]

    def card(self, place: int, look: int, was: int) -> None:
        surface, width, height = self._surface, self._width, self._height
        x, y, card = self._layout.card_x[place], self._layout.card_y, look & 0xFF
        if card == NO_CARD or look & DIMMED:
            self._dark_card(card, x, y)
        else:
            face(surface, card, x, y, was < NO_CARD and was // 10 == card // 10)
        if look & COVERING:  # a gap above its lower edge makes it look like two cards
            width = width if surface.gap else width // 2  # the smallest has its suit in the corner
            surface.fill(x, y + height - surface.edge - 1, width, 1, art.GROUND)

    def _dark_card(self, card: int, x: int, y: int) -> None:
        surface, width, height = self._surface, self._width, self._height
        surface.put(art.FACES, art.DARK, x, y)
        if card == NO_CARD:
            text, font, top = (
                self._names[self._seat][:1],
                art.TEXT,
                (height - surface.text_height) // 2,
            )
        else:
            text, font, top = str(card % 10 + 1), art.DIGITS, height // 10 + 1
            side = surface.widths[art.DARK_SUITS]
            left, foot = (width - side) // 2, height - side - height // 8
            surface.put(art.DARK_SUITS, card // 10, x + left, y + foot)
        surface.write(text, x + (width + 1 - surface.measure(text, font)) // 2, y + top, font)

    def cursor(self, place: int, shown: bool, locked: bool = False) -> None:
        surface, width, height = self._surface, self._width, self._height
        side, top = surface.widths[art.RING_SIDES], surface.heights[art.RING_TOP]
        x, y = self._layout.card_x[place] - side, self._layout.card_y
        if shown:
            surface.put(art.RING_TOP, locked, x, y - top)
            surface.put(art.RING_SIDES, 2 * locked, x, y)
            surface.put(art.RING_SIDES, 2 * locked + 1, x + side + width, y)
            surface.put(art.RING_FOOT, locked, x, y + height)
        else:
            surface.fill(x, y - top, width + 2 * side, top, art.GROUND)
            surface.fill(x, y, side, height, art.GROUND)
            surface.fill(x + side + width, y, side, height, art.GROUND)
            surface.fill(
                x, y + height, width + 2 * side, surface.heights[art.RING_FOOT], art.GROUND
            )

    def own_stack(self, cards: int, was: int) -> None:
        """Its height as a number above it, and as the edges of cards beside it."""
        surface, layout = self._surface, self._layout
        edge = surface.edge
        x, top = 2 * surface.gap + surface.text_height, layout.notice_y + edge - 1
        if was > 9:
            surface.fill(
                x, top + edge, surface.measure("10"), surface.text_height - 2 * edge, art.PLATE
            )
        surface.write(str(cards), x, top)
        x = layout.card_x[STACK] + self._width + surface.widths[art.RING_SIDES]
        for at in range(layout.edges):
            lies_there = cards > 1 + 3 * at
            if was == UNPAINTED or lies_there != (was > 1 + 3 * at):
                colour = art.PLAYERS + self._seat % art.PLAYER_COLOURS if lies_there else art.GROUND
                inset = edge * (at + 1)
                height = self._height - 2 * inset
                surface.fill(x + inset + at - edge, layout.card_y + inset, edge, height, colour)

    def cell(self, card: int, look: int) -> None:
        surface, layout, colour = self._surface, self._layout, card // 10
        x = layout.cells_x + card % 10 * layout.cell_pitch
        y = layout.cells_y + colour * layout.lane_pitch
        if not look or card % 10 == 9:
            surface.put(art.CELLS, art.FINISHED if look else art.EMPTY, x, y)
        else:
            surface.put(art.CELL_CARDS, card, x, y)
            if not layout.marks_x:
                seat, y_of_foot = (look >> 4) - 1, y + surface.heights[art.CELL_CARDS]
                surface.put(art.FEET, 4 + seat if 0 <= seat != self._seat else colour, x, y_of_foot)
        if look & MANY_PILES:
            surface.put(art.SECOND_PILE, 0, x + surface.widths[art.CELLS] - 2, y)

    def last_player(self, colour: int, seat: int) -> None:
        surface, layout = self._surface, self._layout
        y = layout.lanes_y + colour * layout.lane_pitch
        y += (layout.lane_pitch - surface.gap - surface.text_height) // 2
        surface.write(self._names[seat][:1], layout.marks_x, y)
