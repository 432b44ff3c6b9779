"""A player who knows only what the pixels show."""

from ligretto.play.layout import Layout
from ligretto.screen.canvas import Canvas
from ligretto_desktop.display import VirtualDisplay

_BRIGHT = bytes(level > 160 for level in range(256))


class Eyes:
    def __init__(self, display, row_size):
        self._display = display
        blank = VirtualDisplay(display.width, display.height, display.colour)
        canvas = Canvas(blank, display.colour)
        self._scale = display.width // canvas.width
        self.layout = layout = Layout(canvas, row_size)
        self.faces = {}
        for card in range(40):
            canvas.face(card, 0, 0, layout.card_width)
            canvas.show()
            self.faces[self._crop(blank, 0, 0, layout.card_width, layout.card_height)] = card

    def card(self, place):
        """The card that shows in this place, or None."""
        layout = self.layout
        box = (layout.card_x[place], layout.card_y, layout.card_width, layout.card_height)
        return self.faces.get(self._crop(self._display, *box))

    def pile(self, card):
        """Whether the centre shows this card."""
        layout = self.layout
        x = layout.cells_x + card % 10 * layout.cell_pitch
        y = layout.lanes_y + card // 10 * layout.lane_pitch + layout.cell_height - 1
        return self._lit(x + 3, y)

    def fits(self, card):
        return card is not None and (card % 10 == 0 or self.pile(card - 1))

    def cursor(self):
        layout = self.layout
        y = layout.cursor_y + layout.cursor_height - 1
        [place] = [place for place in layout.places if self._lit(layout.card_x[place] + 4, y)]
        return place

    def next_key(self):
        """Go to the first card that fits and play it, or else flip."""
        for place in self.layout.places:
            if self.fits(self.card(place)):
                return "a" if place == self.cursor() else "right"
        return "b"

    def _lit(self, x, y):
        return any(self._crop(self._display, x, y, 1, 1))

    def _crop(self, display, x, y, width, height):
        rgb, scale = display.rgb(), self._scale
        starts = (3 * ((y + row) * scale * display.width + x * scale) for row in range(height))
        return b"".join(rgb[start : start + 3 * width * scale] for start in starts).translate(
            _BRIGHT
        )
