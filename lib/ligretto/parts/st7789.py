"""A 240 by 240 ST7789 screen, as on the Waveshare Pico-LCD-1.3."""

from __future__ import annotations

import time

import busdisplay
import busio
import displayio
import fourwire

from ligretto.display import Panel, keep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_RESET_SECONDS = 0.12

# The settings of adafruit_st7789, which waits 1.2 s over them. The controller needs only 120 ms
# between reset and waking, and 5 ms after it; FourWire has just reset it by wire.
# Each line is a command, 0x80 + the count of its data, the data, and milliseconds to wait.
_WAKE_UP = (
    b"\x11\x80\x0a"  # leave sleep
    b"\x3a\x81\x55\x00"  # 16 bits a pixel
    b"\x36\x81\xc0\x00"  # the panel's orientation
    b"\x21\x80\x00"  # this panel shows colours inverted
    b"\x13\x80\x00"  # use the whole panel
    b"\x29\x80\x00"  # display on
)


def screen(
    *,
    clock: Pin,
    data: Pin,
    command: Pin,
    chip_select: Pin,
    reset: Pin,
    backlight: Pin,
    baudrate: int = 62_500_000,
) -> busdisplay.BusDisplay:
    displayio.release_displays()
    bus = fourwire.FourWire(
        busio.SPI(clock, data),
        command=command,
        chip_select=chip_select,
        reset=reset,
        baudrate=baudrate,
    )
    time.sleep(_RESET_SECONDS)
    display = busdisplay.BusDisplay(
        bus,
        _WAKE_UP,
        width=240,
        height=240,
        rowstart=80,
        rotation=270,
        backlight_pin=backlight,
        brightness=0.0,  # `start` lights it once there is a picture
        auto_refresh=False,
    )
    return keep(display, Panel(orientation=0x60, left=0, top=0), set_up_with=0xC0)
