"""A 128 by 64 SSD1306 screen."""

from __future__ import annotations

from adafruit_displayio_ssd1306 import SSD1306

from ligretto.display import keep
from ligretto.parts.i2c_bus import screen_bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


def screen(*, sda: Pin, scl: Pin) -> SSD1306:
    display = SSD1306(screen_bus(sda, scl), width=128, height=64, auto_refresh=False)
    return keep(display)
