"""Adafruit MacroPad RP2040"""

from __future__ import annotations

import board

from ligretto.keys import LEFT, MENU, RIGHT, ROW0, ROW1, ROW2, ROW3, ROW4, STACK, WASTE, A, B
from ligretto.kit import Kit
from ligretto.parts.buttons import buttons
from ligretto.parts.buzzer import Buzzer
from ligretto.parts.knob import Knob
from ligretto.parts.neopixels import NeoPixels
from ligretto.parts.together import Together
from ligretto.settings import Settings
from ligretto_core.link import Link

BOARD_IDS = ("adafruit_macropad_rp2040",)
SCREEN = (128, 64)


def build(settings: Settings) -> Kit:
    pad = buttons(
        (board.KEY1, STACK),
        (board.KEY2, ROW0),
        (board.KEY3, ROW1),
        (board.KEY4, ROW2),
        (board.KEY5, ROW3),
        (board.KEY6, ROW4),
        (board.KEY7, WASTE),
        (board.KEY8, B),
        (board.KEY9, MENU),
        (board.KEY10, LEFT),
        (board.KEY11, A),
        (board.KEY12, RIGHT),
        (board.BUTTON, A),  # pressing the knob
    )
    keys = Together(pad, Knob((LEFT, RIGHT), a=board.ROTB, b=board.ROTA))
    speaker = Buzzer(signal=board.SPEAKER, enable=board.SPEAKER_ENABLE)
    lights = NeoPixels(data=board.NEOPIXEL, count=12, card_keys=7)
    links = (("uart", open_uart), ("usb", open_usb))
    legends = {key: str(number) for number, key in enumerate(pad.names, 1)}  # as on the board
    legends[A] = "knob"
    return Kit(
        board.DISPLAY,
        keys,
        links,
        colour=False,
        speaker=speaker,
        lights=lights,
        legends=legends,
    )


def open_uart(megahertz: int) -> Link:
    from ligretto.links import uart

    return uart.open_link(tx=board.SDA, rx=board.SCL)


def open_usb(megahertz: int) -> Link:
    from ligretto.links import usb

    return usb.open_link()
