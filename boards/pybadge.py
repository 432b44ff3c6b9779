"""Adafruit PyBadge"""

from __future__ import annotations

import board

from ligretto.keys import DOWN, LEFT, MENU, RIGHT, UP, A, B
from ligretto.kit import Kit, Panel
from ligretto.parts.dac_speaker import DacSpeaker
from ligretto.parts.neopixels import NeoPixels
from ligretto.parts.shift_register import shifted_buttons
from ligretto.settings import Settings
from ligretto_core.link import Link

BOARD_IDS = ("pybadge",)
SCREEN = (160, 128)


def build(settings: Settings) -> Kit:
    keys = shifted_buttons(
        (B, A, MENU, MENU, RIGHT, DOWN, UP, LEFT),  # Start and Select are both MENU
        clock=board.BUTTON_CLOCK,
        data=board.BUTTON_OUT,
        latch=board.BUTTON_LATCH,
    )
    speaker = DacSpeaker(signal=board.SPEAKER, enable=board.SPEAKER_ENABLE)
    lights = NeoPixels(data=board.NEOPIXEL, count=5)
    links = (("uart", open_uart), ("usb", open_usb))
    panel = Panel(orientation=0xA0, left=0, top=0)
    return Kit(board.DISPLAY, keys, links, speaker=speaker, lights=lights, panel=panel)


def open_uart(megahertz: int) -> Link:
    from ligretto.links import uart

    return uart.open_link(tx=board.TX, rx=board.RX)


def open_usb(megahertz: int) -> Link:
    from ligretto.links import usb

    return usb.open_link()
