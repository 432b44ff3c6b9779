"""Paints the parts of the play screen, one at a time. It knows how they look, not when."""

from __future__ import annotations

from ligretto.play.layout import LINE_HEIGHT, NOTICE_LETTERS
from ligretto.screen.canvas import BACK, FAINT, INK, RED, TABLE, WHITE, YELLOW
from ligretto_core.cards import NO_CARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.play.layout import Layout
    from ligretto.screen.canvas import Canvas

# How a card looks is its number, with these bits on top.
DIMMED = 0x100  # hints are on, and it can't be played
COVERING = 0x200  # another card of the row lies under it
CROSSED = 0x400  # it was pressed, and doesn't fit

# How a cell of the centre looks is how many piles show its card, up to this, and one bit on top.
MANY_PILES = 2
OURS = 4  # our card is on top

# How a rival looks is the height of their stack, with these bits on top.
AWAY = 16
HINTED = 32

NOTICE_PARTS = 2


class Painter:
    def __init__(self, canvas: Canvas, layout: Layout, seat: int) -> None:
        self._canvas = canvas
        self._layout = layout
        self._seat = seat

    def card(self, place: int, look: int, was: int) -> None:
        canvas, layout = self._canvas, self._layout
        x, y = layout.card_x[place], layout.card_y
        width, height = layout.card_width, layout.card_height
        card = look & 0xFF
        colour = RED + card // 10
        if look & CROSSED:
            canvas.box(x + 1, y + 1, width - 2, height - 2, TABLE)
            canvas.stamp(canvas.cross, 0, x + (width - 11) // 2, y + (height - 11) // 2, WHITE)
            return
        if was & 0xFF == NO_CARD or card == NO_CARD or (look ^ was) & (DIMMED | COVERING):
            border = BACK if card == NO_CARD else FAINT if look & DIMMED else WHITE
            canvas.card(x, y, width, height, border)
        if card == NO_CARD:
            canvas.box(x + 2, y + 2, width - 4, height - 4, TABLE)
            x, y = x + (width - 7) // 2, y + (height - 7) // 2
            canvas.stamp(canvas.symbols, self._seat, x, y, BACK)
        elif look & DIMMED:
            canvas.inside(card, x, y, width, TABLE, colour)
        else:
            canvas.inside(card, x, y, width, colour, INK)
        if look & COVERING:  # a gap above its lower edge makes it look like two cards
            canvas.box(x, y + height - 2, width if canvas.tall else width - 7, 1, TABLE)

    def cursor(self, place: int, shown: bool) -> None:
        canvas, layout = self._canvas, self._layout
        x, y = layout.card_x[place], layout.cursor_y
        width = layout.card_width
        canvas.box(x, y, width, layout.cursor_height, WHITE if shown and not canvas.tall else TABLE)
        if shown and canvas.tall:
            canvas.stamp(canvas.cursor, 0, x + (width - 10) // 2, y, WHITE)
            canvas.box(x, y + 2, width, 1, WHITE)

    def cell(self, card: int, look: int, was: int) -> None:
        canvas, layout = self._canvas, self._layout
        colour = card // 10
        width, height = layout.cell_pitch - 1, layout.cell_height
        x = layout.cells_x + card % 10 * layout.cell_pitch
        y = layout.lanes_y + colour * layout.lane_pitch
        if was:
            canvas.box(x, y, width, height, TABLE)
        if not look:
            canvas.box(x + width // 2, y + height // 2, 1 + canvas.colour, 1 + canvas.colour, FAINT)
            return
        if look & MANY_PILES:  # the edge of a second card
            canvas.box(x + width - 1, y + 1, 1, height - 2, RED + colour)
            width -= 2
        canvas.card(x, y, width, height, WHITE if look & OURS else RED + colour)
        if look & OURS and canvas.colour:
            canvas.box(x + 1, y + 1, width - 2, height - 2, RED + colour)
        elif look & OURS:  # in one bit, a turned-down corner
            canvas.box(x, y, 2, 3, TABLE)
        canvas.stamp(canvas.digits, card % 10 + 1, x + (width - 7) // 2, y + 1, INK)
        if height >= 15:
            canvas.stamp(canvas.small_shapes, colour, x + (width - 5) // 2, y + 9, INK)

    def own_stack(self, cards: int) -> None:
        canvas, y = self._canvas, self._layout.notice_y
        canvas.box(8, y, 7, 7, TABLE)
        canvas.stamp(canvas.digits, cards, 8, y, WHITE)

    def labels(self) -> None:
        """What never changes: the lanes' shapes, our symbol, and how to flip."""
        canvas, layout = self._canvas, self._layout
        for colour in range(4):
            y = layout.lanes_y + colour * layout.lane_pitch + (layout.cell_height - 7) // 2
            canvas.stamp(canvas.shapes, colour, (layout.cells_x - 8) // 2, y, RED + colour)
        canvas.stamp(canvas.symbols, self._seat, 0, layout.notice_y, BACK)
        canvas.stamp(canvas.flip, 0, canvas.width - 8, layout.notice_y, BACK)
        canvas.write("B", canvas.width - 15, layout.notice_y - 2, WHITE)

    def rival(self, at: int, rivals: int, seat: int, look: int, was: int) -> None:
        canvas, layout = self._canvas, self._layout
        pitch = min(layout.rivals_width // rivals, 24)
        x = layout.rivals_x + (layout.rivals_width - pitch * rivals) // 2 + at * pitch
        y, cards = layout.rivals_y, look & 15
        if pitch >= 10:  # with less room only the stacks show, in seat order
            if (look ^ was) >> 4:
                canvas.box(x, y, 7, LINE_HEIGHT, TABLE)
                canvas.stamp(canvas.symbols, seat, x, y, FAINT if look & AWAY else BACK)
                canvas.box(x, y + 7, 7, 1, YELLOW if look & HINTED else TABLE)
            x += 8
        colour = YELLOW if cards <= 3 else WHITE
        if 10 <= pitch < 16:
            bar = (cards * LINE_HEIGHT + 9) // 10
            canvas.box(x, y, pitch - 9, LINE_HEIGHT, TABLE)
            canvas.box(x, y + LINE_HEIGHT - bar, pitch - 9, bar, colour)
        else:
            canvas.box(x, y, 7, 7, TABLE)
            canvas.stamp(canvas.digits, cards, x, y, colour)

    def notice(self, text: str, part: int, colour: int) -> None:
        """Part of the notice's line: the whole would keep us from the keys too long."""
        layout, letters = self._layout, NOTICE_LETTERS // NOTICE_PARTS
        x = layout.notice_x + part * 6 * letters
        # An apostrophe rises a row above the capitals.
        self._canvas.box(x, layout.notice_y - 1, 6 * letters, LINE_HEIGHT + 1, TABLE)
        start = part * letters - (NOTICE_LETTERS - len(text)) // 2
        piece = text[max(start, 0) : max(start + letters, 0)]
        self._canvas.write(piece, x + 6 * max(-start, 0), layout.notice_y - 2, colour)

    def countdown(self, number: int) -> None:
        """A big number over the middle of the centre, or nothing for 0."""
        canvas, layout = self._canvas, self._layout
        height = 2 * canvas.numbers[0].height
        y = layout.lanes_y + 2 * layout.lane_pitch - height // 2
        canvas.box(canvas.width // 2 - 11, y, 20, height, TABLE)
        if number:
            canvas.enlarge(canvas.numbers, number - 1, y, RED + 3 - number, 2)
