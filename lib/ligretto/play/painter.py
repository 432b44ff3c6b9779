"""Paints the parts of the play screen, one at a time. It knows how they look, not when."""

from __future__ import annotations

from ligretto.canvas import BACK, FAINT, INK, RED, TABLE, WHITE, YELLOW
from ligretto.font import FONT
from ligretto.play.layout import LINE_HEIGHT, NOTICE_LETTERS, NOTICE_WIDTH
from ligretto_core.cards import NO_CARD
from ligretto_core.rules import STACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.canvas import Canvas
    from ligretto.play.layout import Layout

# How a card looks is its number, with these bits on top.
DIMMED = 0x100  # hints are on, and it can't be played
COVERING = 0x200  # another card of the row lies under it
CROSSED = 0x400  # it was pressed, and doesn't fit

# How a cell of the centre looks.
ONE_PILE = 1
MANY_PILES = 2
OURS = 4  # we played it last


def paint_card(canvas: Canvas, x: int, y: int, width: int, height: int, look: int) -> None:
    colour, number = (look & 255) // 10, canvas.numbers[(look & 255) % 10]
    ink = INK
    canvas.card(x, y, width, height, RED + colour)
    if look & DIMMED:
        ink = RED + colour
        canvas.box(x + 1, y + 1, width - 2, height - 2, TABLE)
    if look & COVERING:
        canvas.box(x, y + height - 3, 2 if canvas.tall else width // 2, 1, ink)
        canvas.box(x + width - 2, y + (height - 3 if canvas.tall else 2), 2, 1, ink)
        canvas.box(x, y + height - 2, width, canvas.tall, TABLE)
    if canvas.tall:
        canvas.stamp(number, x + (width - number.width) // 2, y + 2, ink)
        canvas.stamp(canvas.shapes[colour], x + (width - 7) // 2, y + 17, ink)
    else:
        canvas.stamp(number, x + 2 - number.width // 9, y + 2, ink)
        canvas.stamp(canvas.small_shapes[colour], x + width - 6, y + height - 6, ink)


class Painter:
    def __init__(self, canvas: Canvas, layout: Layout, seat: int) -> None:
        self._canvas = canvas
        self._layout = layout
        self._symbol = canvas.symbols[seat]

    def card(self, place: int, look: int) -> None:
        canvas, layout = self._canvas, self._layout
        x, y = layout.card_x[place], layout.card_y
        width, height = layout.card_width, layout.card_height
        if look & CROSSED:
            canvas.box(x + 1, y + 1, width - 2, height - 2, TABLE)
            canvas.stamp(canvas.cross, x + (width - 11) // 2, y + (height - 11) // 2, WHITE)
        elif look == NO_CARD:
            canvas.card(x, y, width, height, BACK)
            canvas.box(x + 2, y + 2, width - 4, height - 4, TABLE)
            canvas.stamp(self._symbol, x + (width - 7) // 2, y + (height - 7) // 2, BACK)
        else:
            paint_card(canvas, x, y, width, height, look)

    def cursor(self, place: int, shown: bool) -> None:
        canvas, layout = self._canvas, self._layout
        x, y, width = layout.card_x[place], layout.cursor_y, layout.card_width
        canvas.box(x, y, width, layout.cursor_height, WHITE if shown and not canvas.tall else TABLE)
        if shown and canvas.tall:
            canvas.stamp(canvas.cursor, x + (width - 10) // 2, y, WHITE)
            canvas.box(x, y + 2, width, 1, WHITE)

    def lane(self, colour: int) -> None:
        layout = self._layout
        y = layout.lanes_y + colour * layout.lane_pitch + (layout.cell_height - 7) // 2
        self._canvas.stamp(self._canvas.shapes[colour], (layout.cells_x - 8) // 2, y, RED + colour)

    def cell(self, card: int, look: int, was: int) -> None:
        canvas, layout = self._canvas, self._layout
        colour, width, height = card // 10, layout.cell_pitch - 1, layout.cell_height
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
        ink = INK
        if look & OURS and not canvas.colour:
            ink = WHITE
            canvas.card(x, y, width, height, WHITE)
            canvas.box(x + 1, y + (height > 9), width - 2, height - 2 * (height > 9), TABLE)
        elif look & OURS:
            canvas.card(x, y, width, height, WHITE)
            canvas.box(x + 1, y + 1, width - 2, height - 2, RED + colour)
        else:
            canvas.card(x, y, width, height, RED + colour)
        digit = canvas.digits[card % 10 + 1]
        canvas.stamp(digit, x + (width - digit.width) // 2, y + 1, ink)
        if height >= 15:
            canvas.stamp(canvas.small_shapes[colour], x + (width - 5) // 2, y + 9, ink)

    def own_stack(self, cards: int) -> None:
        canvas, x, y = self._canvas, self._layout.card_x[STACK], self._layout.notice_y
        canvas.box(x + 9, y, 7, 7, TABLE)
        canvas.stamp(canvas.digits[cards], x + 9, y, WHITE)

    def own_symbol(self) -> None:
        self._canvas.stamp(self._symbol, self._layout.card_x[STACK], self._layout.notice_y, BACK)

    def flip_arrow(self) -> None:
        canvas, layout = self._canvas, self._layout
        x = canvas.width - 16
        canvas.stamp(canvas.arrow, x + 8, layout.notice_y, BACK)
        self.write("B", x + 1, layout.notice_y, WHITE)

    def rival(self, at: int, rivals: int, seat: int, cards: int, colour: int, hints: bool) -> None:
        canvas, layout = self._canvas, self._layout
        pitch = min(layout.rivals_width // rivals, 24)
        x = layout.rivals_x + (layout.rivals_width - pitch * rivals) // 2 + at * pitch
        y = layout.rivals_y
        canvas.box(x, y, min(pitch, 16), LINE_HEIGHT, TABLE)
        height_colour = YELLOW if cards <= 3 else WHITE
        if pitch < 10:  # too many for their symbols: only the stacks, in seat order
            canvas.stamp(canvas.digits[cards], x, y, height_colour)
            return
        canvas.stamp(canvas.symbols[seat], x, y, colour)
        if hints:
            canvas.box(x, y + 7, 7, 1, YELLOW)
        if pitch >= 16:
            canvas.stamp(canvas.digits[cards], x + 8, y, height_colour)
        else:
            bar = (cards * LINE_HEIGHT + 9) // 10
            canvas.box(x + 8, y + LINE_HEIGHT - bar, pitch - 9, bar, height_colour)

    def notice(self, text: str, half: int, colour: int) -> None:
        """Half of the notice's line: the whole would keep us from the keys too long."""
        layout, letters = self._layout, NOTICE_LETTERS // 2
        x = layout.notice_x + half * NOTICE_WIDTH // 2
        self._canvas.box(x, layout.notice_y, NOTICE_WIDTH // 2, LINE_HEIGHT, TABLE)
        first = half * letters - (NOTICE_LETTERS - len(text)) // 2
        for at in range(max(first, 0), min(first + letters, len(text))):
            self.write(text[at], x + 6 * (at - first), layout.notice_y, colour)

    def write(self, capital: str, x: int, y: int, colour: int) -> None:
        self._canvas.box(x, y, 6, LINE_HEIGHT, colour)
        FONT.paint(self._canvas.bitmap, capital, x, y, 2, 2 + LINE_HEIGHT)

    def countdown(self, number: int) -> None:
        """A big number over the middle of the centre, or nothing for 0."""
        canvas, layout = self._canvas, self._layout
        height = 2 * canvas.numbers[0].height
        x = canvas.width // 2 - 10
        y = layout.lanes_y + 2 * layout.lane_pitch - height // 2
        canvas.box(x, y, 20, height, TABLE)
        if number:
            picture = canvas.numbers[number - 1]
            canvas.enlarge(picture, x + 10 - picture.width, y, RED + 3 - number, 2)
