"""Waveshare ESP32-S3-Pico with the Pico-LCD-1.3"""

from __future__ import annotations

import board

from ligretto.keys import DOWN, LEFT, MENU, RIGHT, UP, A, B
from ligretto.kit import Kit
from ligretto.parts.buttons import buttons
from ligretto.parts.neopixels import NeoPixels
from ligretto.parts.st7789 import screen
from ligretto.settings import Settings
from ligretto_core.link import Link

BOARD_IDS = ("waveshare_esp32_s3_pico",)
SCREEN = (240, 240)


def build(settings: Settings) -> Kit:
    display = screen(
        clock=board.IO35,
        data=board.IO36,
        command=board.IO33,
        chip_select=board.IO34,
        reset=board.IO37,
        backlight=board.IO38,
        baudrate=40_000_000,  # this chip's next speed up, 80 MHz, is too fast for the screen
    )
    keys = buttons(
        (board.IO42, LEFT),
        (board.IO4, RIGHT),
        (board.IO13, UP),
        (board.IO1, DOWN),
        (board.IO14, A),  # pressing the stick
        (board.IO40, A),
        (board.IO41, B),
        (board.IO2, MENU),  # X
        (board.IO5, MENU),  # Y
    )
    lights = NeoPixels(data=board.NEOPIXEL, count=1, red_first=True)
    links = (("espnow", open_espnow), ("uart", open_uart), ("usb", open_usb))
    return Kit(display, keys, links, lights=lights)


def open_espnow(megahertz: int) -> Link:
    from ligretto.links import espnow_radio

    return espnow_radio.open_link()


def open_uart(megahertz: int) -> Link:
    from ligretto.links import uart

    return uart.open_link(tx=board.TX, rx=board.RX)


def open_usb(megahertz: int) -> Link:
    from ligretto.links import usb

    return usb.open_link()
