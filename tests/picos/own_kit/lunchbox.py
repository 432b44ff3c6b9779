"""An owner's kit: Adafruit's driver, no backlight pin, and a helper file beside it"""

import board
from lunchbox_screen import screen

from ligretto.keys import RIGHT, A, B
from ligretto.kit import Kit
from ligretto.parts.buttons import buttons

BOARD_IDS = ("raspberry_pi_pico",)
SCREEN = (240, 240)


def build(settings):
    display = screen()
    keys = buttons((board.GP6, RIGHT), (board.GP7, A), (board.GP5, B))
    return Kit(display, keys, links=())
