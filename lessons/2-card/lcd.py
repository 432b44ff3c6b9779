"""Starts the screen of a Pico-LCD-1.3. Copy this file to the drive, beside code.py."""

import board
import busdisplay
import busio
import displayio
import fourwire

# Each line is a command for the screen's ST7789 chip, with its data and a time to wait.
WAKE_UP = (
    b"\x01\x80\x96"  # reset
    b"\x11\x80\x78"  # leave sleep
    b"\x3a\x01\x55"  # 16 bits a pixel
    b"\x36\x01\xc0"  # which way up the panel is
    b"\x21\x00"  # this panel shows colours inverted
    b"\x13\x00"  # use the whole panel
    b"\x29\x00"  # switch on
)

displayio.release_displays()  # the last program may still hold the pins
spi = busio.SPI(board.GP10, board.GP11)
display = busdisplay.BusDisplay(
    fourwire.FourWire(spi, command=board.GP8, chip_select=board.GP9, reset=board.GP12),
    WAKE_UP,
    width=240,
    height=240,
    rowstart=80,
    rotation=270,
    backlight_pin=board.GP13,
    auto_refresh=False,
)
