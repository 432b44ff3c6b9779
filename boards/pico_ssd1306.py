"""Pico with an SSD1306 and buttons on a breadboard"""

from __future__ import annotations

import board

from ligretto.keys import LEFT, MENU, RIGHT, A, B
from ligretto.kit import Kit
from ligretto.parts.buttons import buttons
from ligretto.parts.buzzer import Buzzer
from ligretto.parts.ssd1306 import screen
from ligretto.settings import Settings
from ligretto_core.link import Link

BOARD_IDS = (
    "raspberry_pi_pico",
    "raspberry_pi_pico_w",
    "raspberry_pi_pico2",
    "raspberry_pi_pico2_w",
)
SCREEN = (128, 64)


def build(settings: Settings) -> Kit:
    display = screen(sda=board.GP4, scl=board.GP5)
    keys = buttons(
        (board.GP10, LEFT),
        (board.GP11, RIGHT),
        (board.GP12, A),
        (board.GP13, B),
        (board.GP14, MENU),
    )
    links = (("uart", open_uart), ("usb", open_usb))
    return Kit(display, keys, links, colour=False, speaker=Buzzer(signal=board.GP15))


def open_uart(megahertz: int) -> Link:
    from ligretto.links import uart

    return uart.open_link(tx=board.GP0, rx=board.GP1)


def open_usb(megahertz: int) -> Link:
    from ligretto.links import usb

    return usb.open_link()
