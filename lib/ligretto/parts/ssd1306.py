"""A 128 by 64 SSD1306 screen."""

from __future__ import annotations

from adafruit_displayio_ssd1306 import SSD1306
from displayio import Bitmap
from i2cdisplaybus import I2CDisplayBus

from ligretto.display import keep
from ligretto.parts.i2c_bus import find_screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from microcontroller import Pin


def screen(*, sda: Pin, scl: Pin) -> SSD1306:
    i2c, address = find_screen(sda, scl)
    bus = I2CDisplayBus(i2c, device_address=address)
    display = SSD1306(bus, width=128, height=64, auto_refresh=False)
    if _can_read_bitmaps():
        display.direct_i2c = (i2c, address)  # for screen/oled.py, since `bus` sends only commands
    return keep(display)


def _can_read_bitmaps() -> bool:
    """A computer's bitmap hides its bytes, and CircuitPython doesn't promise their order."""
    bitmap: Any = Bitmap(8, 1, 2)
    bitmap[0] = 1
    try:
        return memoryview(bitmap)[0] == 0b1000_0000
    except TypeError:
        return False
