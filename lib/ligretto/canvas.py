"""The one bitmap that everything but a menu's text is painted on.

A refresh sends the smallest rectangle around all that has changed, at about 5 microseconds a
pixel. So paint one small thing, `show` it, and let the loop run before painting the next.
"""

from __future__ import annotations

from bitmaptools import blit, fill_region
from displayio import Bitmap, Group, Palette, TileGrid

from ligretto import art

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TABLE = 0
WHITE = 1
INK = 2
RED = 3  # then the other cards' colours, in their order
YELLOW = 4
GREEN = 5
BLUE = 6
FAINT = 7
BACK = 8
_RGB = (0x101C34, 0xFFFFFF, 0x10141C, 0xFF6058, 0xFFD83C, 0x48CC58, 0x38D8EC, 0x4C608C, 0xB0A0FF)
_WIPE_PIXELS = 2000


class Canvas:
    def __init__(self, display: Any, colour: bool) -> None:
        self._display = display
        # A 240-pixel screen is tiny, so it gets pixels of twice the size: every canvas is then
        # 120 to 160 wide, takes a quarter of the memory, and holds at least 20 letters by 5.
        self.scale = max(1, display.width // 120)
        self.width: int = display.width // self.scale
        self.height: int = display.height // self.scale
        self.tall = self.height >= 100
        self.colour = colour
        self.palette = Palette(len(_RGB))
        for index, rgb in enumerate(_RGB):
            self.palette[index] = rgb if colour else 0 if index in (TABLE, INK) else 0xFFFFFF
        self.bitmap = Bitmap(self.width, self.height, 16)
        self.layers = Group(scale=self.scale)
        self.layers.append(TileGrid(self.bitmap, pixel_shader=self.palette))
        display.root_group = self.layers
        self._scratch = Bitmap(16, 14, 16)
        self._wiped = self.height
        big = "large" if self.tall else "medium"
        sets = art.load("art.txt", "small", big, "small shapes", "shapes", "symbols", "marks")
        self.digits, self.numbers, self.small_shapes, self.shapes, self.symbols = sets[:5]
        self.cross, self.cursor, self.arrow, self.pointer = sets[5]

    def show(self) -> None:
        self._display.refresh()

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        fill_region(self.bitmap, x, y, x + width, y + height, colour)

    def card(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A box with rounded corners."""
        right, bottom = x + width, y + height
        fill_region(self.bitmap, x + 1, y, right - 1, bottom, colour)
        fill_region(self.bitmap, x, y + 1, x + 1, bottom - 1, colour)
        fill_region(self.bitmap, right - 1, y + 1, right, bottom - 1, colour)

    def stamp(self, picture: Bitmap, x: int, y: int, colour: int) -> None:
        if colour == WHITE:  # a picture's ink is 1 already
            blit(self.bitmap, picture, x, y, skip_source_index=0)
            return
        # `blit` can't change a colour, so the picture is first cut out of a coloured patch.
        scratch, width, height = self._scratch, picture.width, picture.height
        fill_region(scratch, 0, 0, width, height, colour)
        blit(scratch, picture, 0, 0, skip_source_index=1)
        blit(self.bitmap, scratch, x, y, x2=width, y2=height, skip_source_index=0)

    def enlarge(self, picture: Bitmap, x: int, y: int, colour: int, times: int) -> None:
        for row in range(picture.height):
            for column in range(picture.width):
                if picture[row * picture.width + column]:
                    self.box(x + column * times, y + row * times, times, times, colour)

    def start_wiping(self) -> None:
        self._wiped = 0

    def wipe_some(self) -> bool:
        """Take the next small step in clearing the screen. False when there is none left."""
        if len(self.layers) > 1:
            self.layers.pop()
        elif self._wiped < self.height:
            rows = _WIPE_PIXELS // (self.width * self.scale * self.scale)
            rows = min(rows, self.height - self._wiped)
            self.box(0, self._wiped, self.width, rows, TABLE)
            self._wiped += rows
        else:
            return False
        self.show()
        return True
