"""Paints the table and its cards, one at a time. It knows how they look, and not when."""

from __future__ import annotations

from ligretto import signs
from ligretto.play.description import COVERED, DIMMED
from ligretto.screen import art
from ligretto.screen.plates import face, plate, seat_colour
from ligretto_core.cards import NO_CARD, colour, number
from ligretto_core.rules import STACK, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.round.layout import Layout
    from ligretto.screen.surface import Surface

UNPAINTED = 0xF0FF


class Painter:
    def __init__(self, surface: Surface, layout: Layout, seat: int) -> None:
        self._surface, self._layout, self._seat = surface, layout, seat
        self._width, self._height = surface.widths[art.FACES], surface.heights[art.FACES]

    # The empty table

    def lane(self, lane: int) -> None:
        surface, layout, gap = self._surface, self._layout, self._surface.gap
        y, height = layout.lanes_y + lane * layout.lane_pitch, layout.lane_pitch - gap
        plate(surface, gap, y, surface.width - 2 * gap, height)
        surface.put(art.SUITS, lane, 3 * gap, y + (height - surface.widths[art.SUITS]) // 2)
        self._empty_cells(lane)

    def own_corner(self) -> None:
        surface, layout, gap = self._surface, self._layout, self._surface.gap
        plate(surface, gap, layout.notice_y, layout.notice_x - 2 * gap, layout.line_height)
        top = layout.notice_y + surface.edge - 1
        surface.write(signs.symbol(self._seat), 2 * gap + 1 + gap // 2, top)
        x = layout.card_x[WASTE] + self._width + surface.widths[art.RING_SIDES]
        surface.put(art.HAND, 0, x, layout.card_y)

    def countdown(self, count: int, was: int) -> None:
        """It lights the lanes like a traffic light: red is 3, and green is 1."""
        surface, layout, height = self._surface, self._layout, self._surface.heights[art.CELLS]
        if was:
            self._band(3 - was, art.PLATE)
            self._empty_cells(3 - was)
        if count:
            lane = 3 - count
            sheet = art.NUMERALS if surface.heights[art.NUMERALS] < height else art.CELL_CARDS
            x = layout.cells_x + 5 * layout.cell_pitch - surface.widths[sheet] // 2
            y = self._band(lane, art.RED + lane) + (height - surface.heights[sheet]) // 2
            if sheet == art.CELL_CARDS:  # it has two columns of the lane on its right
                surface.fill(x - 2, y, 2, height, art.PLATE)
            surface.put(sheet, 10 * lane + count - 1, x, y)

    def _band(self, lane: int, ink: int) -> int:
        surface, layout = self._surface, self._layout
        y = layout.cells_y + lane * layout.lane_pitch
        surface.fill(layout.cells_x, y, 10 * layout.cell_pitch - 2, surface.heights[art.CELLS], ink)
        return y

    def _empty_cells(self, lane: int) -> None:
        layout = self._layout
        xs = range(layout.cells_x, layout.cells_x + 10 * layout.cell_pitch, layout.cell_pitch)
        self._surface.repeat(art.CELLS, art.EMPTY, xs, layout.cells_y + lane * layout.lane_pitch)

    # The centre

    def cell(self, card: int, piles: int, seat: int) -> None:
        """`seat` played it, or is -1 if we didn't see who did."""
        surface, layout = self._surface, self._layout
        x = layout.cells_x + (number(card) - 1) * layout.cell_pitch
        y = layout.cells_y + colour(card) * layout.lane_pitch
        if not piles or number(card) == 10:
            surface.put(art.CELLS, art.FINISHED if piles else art.EMPTY, x, y)
        else:
            surface.put(art.CELL_CARDS, card, x, y)
            if not layout.marks_x:
                foot = 4 + seat if 0 <= seat != self._seat else colour(card)
                surface.put(art.FEET, foot, x, y + surface.heights[art.CELL_CARDS])
        if piles > 1:
            surface.put(art.SECOND_PILE, 0, x + surface.widths[art.CELLS] - 2, y)

    def last_player(self, lane: int, seat: int) -> None:
        surface, layout = self._surface, self._layout
        y = layout.lanes_y + lane * layout.lane_pitch
        y += (layout.lane_pitch - surface.gap - surface.text_height) // 2
        surface.write(signs.symbol(seat), layout.marks_x, y)

    # Our own cards

    def card(self, place: int, look: int, was: int) -> None:
        """A look is a card with its marks."""
        surface = self._surface
        x, y, card = self._layout.card_x[place], self._layout.card_y, look & 0xFF
        if card == NO_CARD or look & DIMMED:
            self._dark_card(card, x, y)
        else:
            face(surface, card, x, y, was < NO_CARD and colour(was) == colour(card))
        if look >= COVERED:
            if surface.gap:
                y += self._height - surface.heights[art.DEPTHS]
            else:  # the smallest card's only free corner is the top right
                x += self._width - surface.widths[art.DEPTHS]
            surface.put(art.DEPTHS, look // COVERED - 1, x, y)

    def _dark_card(self, card: int, x: int, y: int) -> None:
        surface, width, height = self._surface, self._width, self._height
        surface.put(art.FACES, art.DARK, x, y)
        if card == NO_CARD:
            text, font, top = (
                signs.symbol(self._seat),
                art.TEXT,
                (height - surface.text_height) // 2,
            )
        else:
            text, font, top = str(number(card)), art.DIGITS, height // 10 + 1
            side = surface.widths[art.DARK_SUITS]
            left, foot = (width - side) // 2, height - side - height // 8
            surface.put(art.DARK_SUITS, colour(card), x + left, y + foot)
        surface.write(text, x + (width + 1 - surface.measure(text, font)) // 2, y + top, font)

    def ring(self, place: int, locked: bool) -> None:
        surface, look = self._surface, 1 if locked else 0
        side, y = surface.widths[art.RING_SIDES], self._layout.card_y
        x = self._layout.card_x[place] - side
        surface.put(art.RING_TOP, look, x, y - surface.heights[art.RING_TOP])
        surface.put(art.RING_SIDES, 2 * look, x, y)
        surface.put(art.RING_SIDES, 2 * look + 1, x + side + self._width, y)
        surface.put(art.RING_FOOT, look, x, y + self._height)

    def no_ring(self, place: int) -> None:
        surface, width, height = self._surface, self._width, self._height
        side, top = surface.widths[art.RING_SIDES], surface.heights[art.RING_TOP]
        x, y = self._layout.card_x[place] - side, self._layout.card_y
        surface.fill(x, y + height, width + 2 * side, surface.heights[art.RING_FOOT], art.GROUND)
        surface.fill(x, y - top, width + 2 * side, top, art.GROUND)
        surface.fill(x, y, side, height, art.GROUND)
        surface.fill(x + side + width, y, side, height, art.GROUND)

    def own_stack(self, cards: int, was: int) -> None:
        """Its height as a number above it, and as the edges of cards beside it."""
        surface, layout, edge = self._surface, self._layout, self._surface.edge
        x, top = 2 * surface.gap + surface.text_height, layout.notice_y + edge - 1
        if was > 9:
            height = surface.text_height - 2 * edge
            surface.fill(x, top + edge, surface.measure("10"), height, art.PLATE)
        surface.write(str(cards), x, top)
        x = layout.card_x[STACK] + self._width + surface.widths[art.RING_SIDES]
        for at in range(layout.edges):
            lies_there = cards > 1 + 3 * at
            if was == UNPAINTED or lies_there != (was > 1 + 3 * at):
                ink, inset = seat_colour(self._seat) if lies_there else art.GROUND, edge * (at + 1)
                height = self._height - 2 * inset
                surface.fill(x + inset + at - edge, layout.card_y + inset, edge, height, ink)
