"""The game's own pictures, painted by the handheld's code and handed to pygame."""

from pygame import Rect, Surface

from ligretto.play.layout import Layout
from ligretto.play.painter import Painter
from ligretto.screen.canvas import Canvas
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.rules import STACK
from ligretto_desktop.display import VirtualDisplay


class Sprites:
    def __init__(self, seats: int) -> None:
        self._canvas = Canvas(VirtualDisplay(120, 120), True)
        self._layout = Layout(self._canvas, 3)
        self.faces = [self._card(0, card) for card in range(DECK_SIZE)]
        self.backs = [self._card(seat, NO_CARD) for seat in range(seats)]

    def _card(self, seat: int, look: int) -> Surface:
        canvas, layout = self._canvas, self._layout
        Painter(canvas, layout, seat).card(STACK, look, was=NO_CARD)
        area = Rect(layout.card_x[STACK], layout.card_y, layout.card_width, layout.card_height)
        picture = Surface(area.size)
        for x in range(area.width):
            for y in range(area.height):
                rgb = canvas.palette[canvas.bitmap[area.x + x, area.y + y]]
                picture.set_at((x, y), f"#{rgb:06x}")
        return picture
