"""The surface of a colour SPI screen. Pixels go straight to it, past the slow displayio."""

from __future__ import annotations

from struct import pack_into

from ligretto.screen.art import SWATCHES
from ligretto.screen.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.display import Panel

# The ST7789, ST7735 and ILI9341 share these commands.
_COLUMNS = 0x2A
_ROWS = 0x2B
_PIXELS = 0x2C
_ORIENTATION = 0x36
_SIDEWAYS = 0x20  # exchanges columns and rows


class PanelSurface(Surface):
    quick = True

    def __init__(self, art: str, display: Any, panel: Panel) -> None:
        super().__init__(art, display.width, display.height, 2)
        display.root_group = None
        self._command = display.bus.send
        self._left, self._top = panel.left, panel.top
        self._span = bytearray(4)
        self._ready = 0  # bytes of the buffer that have the colour `_filled`
        self._command(_ORIENTATION, bytes([panel.orientation ^ _SIDEWAYS]))

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if width <= 0 or height <= 0:
            return
        buffer, ready = self._buffer, self._ready
        if colour != self._filled:
            self._filled, ready = colour, 2 * self.widths[SWATCHES]
            self._file.seek(self._starts[SWATCHES] + colour * ready)
            self._file.readinto(buffer[:ready])
        columns = min(width, len(buffer) // (2 * height))
        size = 2 * columns * height
        while ready < size:
            more = min(ready, size - ready)
            buffer[ready : ready + more] = buffer[:more]
            ready += more
        self._ready = ready
        pixels, command, span = buffer[:size], self._command, self._span
        self._send(x, y, columns, height, pixels)
        left, last = self._left + x, self._left + x + width - columns
        while left < last:  # the last strip may overlap the one before, so that it is as wide
            left = left + columns if left + columns < last else last
            pack_into(">HH", span, 0, left, left + columns - 1)
            command(_ROWS, span)
            command(_PIXELS, pixels)

    def _send(self, x: int, y: int, width: int, height: int, pixels: memoryview) -> None:
        command, span = self._command, self._span
        x += self._left
        y += self._top
        pack_into(">HH", span, 0, y, y + height - 1)
        command(_COLUMNS, span)
        pack_into(">HH", span, 0, x, x + width - 1)
        command(_ROWS, span)
        command(_PIXELS, pixels)
