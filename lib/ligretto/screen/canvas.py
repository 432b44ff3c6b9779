"""The one bitmap that everything but a menu's text is painted on.

A refresh sends the smallest rectangle around all that has changed, at about 5 microseconds a
pixel. So paint one small thing, `show` it, and let the loop run before painting the next.
"""

from __future__ import annotations

from bitmaptools import arrayblit, blit, fill_region
from displayio import Bitmap, Group, Palette, TileGrid

from ligretto.modules import ON_A_SMALL_HEAP
from ligretto.screen import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Pictures = tuple[Bitmap, int]  # side by side in one bitmap, and the width of each

TABLE = 0
INK = 1  # as in the pictures themselves, which makes it the quickest to stamp
WHITE = 2
RED = 3  # then the other cards' colours, in their order
YELLOW = 4
GREEN = 5
BLUE = 6
FAINT = 7
BACK = 8
_RGB = (0x101C34, 0x10141C, 0xFFFFFF, 0xFF6058, 0xFFD83C, 0x48CC58, 0x38D8EC, 0x4C608C, 0xB0A0FF)


class Canvas:
    def __init__(self, display: Any, colour: bool) -> None:
        load = self.picture
        self._display = display
        # A 240-pixel screen is tiny, so it gets pixels of twice the size: every canvas is then
        # 120 to 160 wide, takes a quarter of the memory, and holds at least 20 letters by 5.
        scale = max(1, min(display.width // 120, display.height // 64))
        self.width: int = display.width // scale
        self.height: int = display.height // scale
        self.tall = self.height >= 100
        self.card_height = 26 if self.tall else 16
        self.colour = colour
        # Beside a colour canvas, the library's names alone take a board's heap past its limit.
        self.takes_labels = not (colour and ON_A_SMALL_HEAP)
        self.palette = Palette(len(_RGB))
        for index, rgb in enumerate(_RGB):
            self.palette[index] = rgb if colour else 0 if index in (TABLE, INK) else 0xFFFFFF
        self.bitmap = Bitmap(self.width, self.height, 16)
        self.layers = Group(scale=scale)
        self.layers.append(TileGrid(self.bitmap, pixel_shader=self.palette))
        self.fresh = True  # a new screen is painted whole before it is first shown
        self._scratch = Bitmap(16, 14, 16)
        self.numbers = load("large_numbers" if self.tall else "medium_numbers")
        self.digits, self.symbols = load("digits"), load("symbols")
        self.shapes, self.small_shapes = load("shapes"), load("small_shapes")
        self.cross, self.cursor = load("cross"), load("cursor")
        self.flip = load("flip")

    def picture(self, name: str) -> Pictures:
        """A file in pictures/ draws some equally wide pictures side by side, in "#"."""
        with open(
            __file__[: __file__.rindex("canvas.")] + "pictures/" + name + ".txt", "rb"
        ) as file:
            drawing = file.read().strip()
        pictures, rows = drawing.split(), drawing.count(b"\n") + 1
        pixels = b"".join(pictures).replace(b".", b"\0").replace(b"#", b"\1")
        bitmap = Bitmap(len(pixels) // rows, rows, 2)
        arrayblit(bitmap, pixels)
        return bitmap, len(pictures[0])

    def clear(self) -> None:
        """Begin a new screen. The old one stays on the display until the next `show`."""
        self._display.root_group = None
        while len(self.layers) > 1:
            self.layers.pop()
        self.bitmap.fill(TABLE)
        self.fresh = True

    def show(self) -> None:
        if self.fresh:
            self._display.root_group, self.fresh = self.layers, False
        self._display.refresh()

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        fill_region(self.bitmap, x, y, x + width, y + height, colour)

    def card(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A box with rounded corners."""
        right, bottom = x + width, y + height
        fill_region(self.bitmap, x + 1, y, right - 1, bottom, colour)
        fill_region(self.bitmap, x, y + 1, x + 1, bottom - 1, colour)
        fill_region(self.bitmap, right - 1, y + 1, right, bottom - 1, colour)

    def face(self, card: int, x: int, y: int, width: int) -> None:
        """A playing card, with its white border."""
        self.card(x, y, width, self.card_height, WHITE)
        self.inside(card, x, y, width, RED + card // 10, INK)

    def inside(self, card: int, x: int, y: int, width: int, paper: int, ink: int) -> None:
        """All of a card but its border: a fifth fewer pixels to send when only this changes."""
        height = self.card_height
        fill_region(self.bitmap, x + 1, y + 1, x + width - 1, y + height - 1, paper)
        if self.tall:
            self.stamp(self.numbers, card % 10, x + (width - 12) // 2, y + 2, ink)
            self.stamp(self.shapes, card // 10, x + (width - 7) // 2, y + 17, ink)
        else:
            self.stamp(self.numbers, card % 10, x + 1, y + 1, ink)
            self.stamp(self.small_shapes, card // 10, x + width - 6, y + height - 6, ink)

    def stamp(self, pictures: Pictures, index: int, x: int, y: int, colour: int) -> None:
        sheet, width = pictures
        scratch, left = self._scratch, index * width
        if colour == INK:
            blit(self.bitmap, sheet, x, y, x1=left, x2=left + width, skip_source_index=0)
            return
        # `blit` can't change a colour, so the picture is first cut out of a coloured patch.
        scratch.fill(colour)
        blit(scratch, sheet, 0, 0, x1=left, x2=left + width, skip_source_index=1)
        blit(self.bitmap, scratch, x, y, x2=width, y2=sheet.height, skip_source_index=0)

    def write(self, text: str, x: int, y: int, colour: int) -> None:
        """Paint text: for a race, where a label takes too long, and for boards short of memory.

        Capitals begin 2 pixels below `y`, and are 8 high.
        """
        for letter in text:
            glyph = font.FONT.get_glyph(ord(letter))
            self.stamp((glyph.bitmap, font.WIDTH), glyph.tile_index, x, y, colour)
            x += font.WIDTH

    def enlarge(self, pictures: Pictures, index: int, y: int, colour: int, times: int) -> None:
        """Stamp a picture several times its size, midway between left and right."""
        sheet, width = pictures
        x = (self.width - width * times) // 2
        for row in range(sheet.height):
            for column in range(width):
                if sheet[row * sheet.width + index * width + column]:
                    self.box(x + column * times, y + row * times, times, times, colour)
