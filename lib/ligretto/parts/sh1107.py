"""The 128 by 64 SH1107 screen of the OLED FeatherWing."""

from __future__ import annotations

from adafruit_displayio_sh1107 import SH1107

from ligretto.display import keep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


def screen(*, sda: Pin, scl: Pin) -> SH1107:
    from ligretto.parts.i2c_bus import screen_bus  # here, so that it can leave memory afterwards

    display = SH1107(screen_bus(sda, scl), width=128, height=64, auto_refresh=False)
    return keep(display)
