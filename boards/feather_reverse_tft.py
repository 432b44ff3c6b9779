"""Adafruit Feather ESP32-S3 Reverse TFT"""

from __future__ import annotations

import board

from ligretto.keys import RIGHT, A, B
from ligretto.kit import Kit, Panel
from ligretto.parts.buttons import buttons
from ligretto.parts.neopixels import NeoPixels
from ligretto.parts.together import Together
from ligretto.settings import Settings
from ligretto_core.link import Link

BOARD_IDS = ("adafruit_feather_esp32s3_reverse_tft",)
SCREEN = (240, 135)


def build(settings: Settings) -> Kit:
    keys = Together(
        buttons((board.D0, RIGHT)),
        buttons((board.D1, A), (board.D2, B), high_when_pressed=True),
    )
    lights = NeoPixels(data=board.NEOPIXEL, count=1, power=board.NEOPIXEL_POWER)
    links = (("espnow", open_espnow), ("uart", open_uart), ("usb", open_usb))
    panel = Panel(orientation=0x68, left=40, top=53)
    return Kit(board.DISPLAY, keys, links, lights=lights, panel=panel, legends={A: "D1", B: "D2"})


def open_espnow(megahertz: int) -> Link:
    from ligretto.links import espnow_radio

    return espnow_radio.open_link()


def open_uart(megahertz: int) -> Link:
    from ligretto.links import uart

    return uart.open_link(tx=board.TX, rx=board.RX)


def open_usb(megahertz: int) -> Link:
    from ligretto.links import usb

    return usb.open_link()
