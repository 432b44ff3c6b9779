"""Adafruit Feather RP2040 RFM69 with the 128x64 OLED FeatherWing"""

from __future__ import annotations

import board

from ligretto.keys import RIGHT, A, B
from ligretto.kit import Kit
from ligretto.parts.buttons import buttons
from ligretto.parts.neopixels import NeoPixels
from ligretto.parts.sh1107 import screen
from ligretto.settings import Settings
from ligretto_core.link import Link

BOARD_IDS = ("adafruit_feather_rp2040_rfm",)
SCREEN = (128, 64)


def build(settings: Settings) -> Kit:
    display = screen(sda=board.SDA, scl=board.SCL)
    keys = buttons(
        (board.D9, A),
        (board.D6, B),
        (board.D5, RIGHT),  # the wing's C
    )
    lights = NeoPixels(data=board.NEOPIXEL, count=1)
    links = (("rfm69", open_rfm69), ("uart", open_uart), ("usb", open_usb))
    return Kit(display, keys, links, colour=False, lights=lights)


def open_rfm69(megahertz: int) -> Link:
    from ligretto.links import rfm69_radio

    return rfm69_radio.open_link(
        board.SPI(), cs_pin=board.RFM_CS, reset_pin=board.RFM_RST, megahertz=megahertz
    )


def open_uart(megahertz: int) -> Link:
    from ligretto.links import uart

    return uart.open_link(tx=board.TX, rx=board.RX)


def open_usb(megahertz: int) -> Link:
    from ligretto.links import usb

    return usb.open_link()
