"""The surface of any other screen: one bitmap, which displayio sends.

A refresh sends the smallest rectangle around all that has changed, at about 5 microseconds a
pixel. So paint one small thing, `show` it, and let the loop run before painting the next.
"""

from __future__ import annotations

from bitmaptools import arrayblit, fill_region
from displayio import Bitmap, Group, Palette, TileGrid

from ligretto.screen.art import GROUND
from ligretto.screen.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Canvas(Surface):
    def __init__(self, art: str, display: Any, scale: int, colours: list[int]) -> None:
        super().__init__(art, display.width // scale, display.height // scale, 1)
        self._display = display
        palette = Palette(len(colours))
        for index, rgb in enumerate(colours):
            palette[index] = rgb
        # It lies on its side, since the art's pixels come column by column.
        self._bitmap = Bitmap(self.height, self.width, len(colours))
        grid = TileGrid(self._bitmap, pixel_shader=palette)
        grid.transpose_xy = True
        self._group = Group(scale=scale)
        self._group.append(grid)

    def clear(self) -> None:
        """The old screen stays on the display until the next `show`."""
        self._display.root_group, self.fresh = None, True
        self._bitmap.fill(GROUND)

    def show(self) -> None:
        if self.fresh:
            self._display.root_group, self.fresh = self._group, False
        self._display.refresh()

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if self._holds(x, y, width, height):
            fill_region(self._bitmap, y, x, y + height, x + width, colour)

    def _send(self, x: int, y: int, width: int, height: int, pixels: memoryview) -> None:
        if self._holds(x, y, width, height):
            arrayblit(self._bitmap, pixels, y, x, y + height, x + width)

    def _holds(self, x: int, y: int, width: int, height: int) -> bool:
        return 0 <= x < x + width <= self.width and 0 <= y < y + height <= self.height
