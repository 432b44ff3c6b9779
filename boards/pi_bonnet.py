"""Raspberry Pi with Adafruit's 1.3" Color TFT Bonnet"""

from __future__ import annotations

import board
import digitalio
from adafruit_st7789 import ST7789

from ligretto.keys import DOWN, LEFT, RIGHT, UP, A, B
from ligretto.kit import Kit
from ligretto.parts.buttons import buttons
from ligretto.parts.tft import screen
from ligretto.settings import Settings
from ligretto_core.link import Link

BOARD_IDS = ("RASPBERRY_PI",)
SCREEN = (240, 240)

# Only on or off: to dim it, Blinka would need a library for PWM.
backlight = digitalio.DigitalInOut(board.D26)


def build(settings: Settings) -> Kit:
    def open_udp(megahertz: int) -> Link:
        from ligretto_desktop.links import open_link

        return open_link(settings.lan, list(settings.serial), settings.port)

    # Linux works the chip select, CE0, and refuses it to us.
    display = screen(
        ST7789, SCREEN, 0x00, clock=board.SCK, data=board.MOSI, command=board.D25, reset=board.D24
    )
    backlight.switch_to_output(True)
    keys = buttons(
        (board.D27, LEFT),
        (board.D23, RIGHT),
        (board.D17, UP),
        (board.D22, DOWN),
        (board.D4, A),  # pressing the stick
        (board.D5, A),
        (board.D6, B),
    )
    return Kit(display, keys, (("udp", open_udp),), legends={A: "#5", B: "#6"})
