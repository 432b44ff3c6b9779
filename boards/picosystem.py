"""Pimoroni PicoSystem"""

from __future__ import annotations

import board

from ligretto.keys import DOWN, LEFT, MENU, RIGHT, UP, A, B
from ligretto.kit import Kit, Panel
from ligretto.parts.buttons import buttons
from ligretto.parts.buzzer import Buzzer
from ligretto.parts.rgb_led import RgbLed
from ligretto.settings import Settings
from ligretto_core.link import Link

BOARD_IDS = ("pimoroni_picosystem",)
SCREEN = (240, 240)


def build(settings: Settings) -> Kit:
    keys = buttons(
        (board.SW_LEFT, LEFT),
        (board.SW_RIGHT, RIGHT),
        (board.SW_UP, UP),
        (board.SW_DOWN, DOWN),
        (board.SW_A, A),
        (board.SW_B, B),
        (board.SW_X, MENU),
        (board.SW_Y, MENU),
    )
    speaker = Buzzer(signal=board.AUDIO)
    lights = RgbLed(red=board.LED_R, green=board.LED_G, blue=board.LED_B)
    links, panel = (("usb", open_usb),), Panel(orientation=0x04, left=0, top=0)
    return Kit(board.DISPLAY, keys, links, speaker=speaker, lights=lights, panel=panel)


def open_usb(megahertz: int) -> Link:
    from ligretto.links import usb

    return usb.open_link()
