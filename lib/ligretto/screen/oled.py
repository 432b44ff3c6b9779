"""The surface of an SSD1306: a bitmap whose bytes go straight to it, past the slow displayio.

The screen's memory is eight bands, which its data sheet calls pages. A byte is a column of a band,
with the top pixel in its lowest bit. A bitmap's byte has the rightmost pixel there, so our bitmap
lies on its side with the top at the right, and each column of the art goes from the bottom up.
"""

from __future__ import annotations

from struct import pack_into

from bitmaptools import arrayblit, fill_region
from displayio import Bitmap

from ligretto.screen.art import PLATE
from ligretto.screen.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WIDTH = 128
_HEIGHT = 64
# The first byte of a message says what the others are.
_COMMANDS = 0x00
_PIXELS = 0x40
# Commands, each followed by the first and the last that the next pixels are for.
_SET_COLUMNS = 0x21
_SET_BANDS = 0x22


class OledSurface(Surface):
    def __init__(self, art: str, display: Any) -> None:
        super().__init__(art, _WIDTH, _HEIGHT, 1)
        display.root_group = None  # so that displayio draws all of the console afterwards
        self._i2c, self._address = display.direct_i2c
        self._bitmap = Bitmap(_HEIGHT, _WIDTH, 2)
        self._bytes = memoryview(self._bitmap)  # type: ignore[arg-type]
        self._empty_the_box()

    def clear(self) -> None:
        """The old screen stays on the display until the next `show`."""
        self.fresh = True
        self._empty_the_box()
        self._bitmap.fill(0)

    def show(self) -> None:
        if self.fresh:
            self._send_box(0, _WIDTH - 1, 0, 7)
        elif self._bottom:
            self._send_box(self._left, self._right - 1, self._top // 8, (self._bottom - 1) // 8)
        self.fresh = False
        self._empty_the_box()

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        lit = 1 if colour > PLATE else 0
        dark_already = self.fresh and y >= self._bottom  # below all that a new screen has so far
        if (lit or not dark_already) and self._take_in(x, y, x + width, y + height):
            fill_region(self._bitmap, _HEIGHT - y - height, x, _HEIGHT - y, x + width, lit)

    def _send(self, x: int, y: int, width: int, height: int, pixels: memoryview) -> None:
        if self._take_in(x, y, x + width, y + height):
            arrayblit(self._bitmap, pixels, _HEIGHT - y - height, x, _HEIGHT - y, x + width)

    def _empty_the_box(self) -> None:
        """The box goes around what has been painted and not yet shown."""
        self._left, self._right = _WIDTH, 0
        self._top, self._bottom = _HEIGHT, 0

    def _take_in(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Widen the box for a stroke. False if the stroke isn't all on the screen."""
        if not (0 <= left < right <= _WIDTH and 0 <= top < bottom <= _HEIGHT):
            return False
        self._left, self._right = min(left, self._left), max(right, self._right)
        self._top, self._bottom = min(top, self._top), max(bottom, self._bottom)
        return True

    def _send_box(self, left: int, right: int, first: int, last: int) -> None:
        """Those columns of those bands, with both ends included. The buffer has room for all."""
        message, picture = self._buffer, self._bytes
        pack_into("7B", message, 0, _COMMANDS, _SET_COLUMNS, left, right, _SET_BANDS, first, last)
        self._transmit(7)
        message[0], size = _PIXELS, 1
        for band in range(first, last + 1):
            # The bitmap has a column's bytes together, with the bottom band first.
            for at in range(8 * left + 7 - band, 8 * right + 8, 8):
                message[size] = picture[at]
                size += 1
        self._transmit(size)

    def _transmit(self, size: int) -> None:
        try:
            self._i2c.try_lock()
            self._i2c.writeto(self._address, self._buffer, end=size)
        except OSError:
            pass  # a loose wire mustn't end the match
        finally:
            self._i2c.unlock()  # or after Ctrl-C, displayio couldn't show the console
