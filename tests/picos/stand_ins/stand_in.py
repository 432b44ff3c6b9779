"""Runs on a Pico before code.py, and dresses it as a board that has another chip."""

import gc
import sys

import board as pico
import busdisplay
import busio
import displayio
import fourwire

_BADGE = {"BUTTON_CLOCK": 2, "BUTTON_OUT": 3, "BUTTON_LATCH": 4, "SPEAKER": 6, "SPEAKER_ENABLE": 7}
_LCD13 = {33: 8, 34: 9, 35: 10, 36: 11, 37: 12, 38: 13}
_LCD13_KEYS = {42: 16, 4: 20, 13: 2, 1: 18, 14: 3, 40: 15, 41: 17, 2: 19, 5: 21}
# How each board.c sets its screen up: size, offsets, and commands for orientation and inversion.
_BADGE_SCREEN = (160, 128, 0, 0, b"\x36\x01\xa0")
_FEATHER_SCREEN = (240, 135, 40, 53, b"\x36\x01\x68\x21\x00")
# Each board's own screen, if it has one, and the Pico's pin behind each of its names.
_BOARDS = {
    "pybadge": (_BADGE_SCREEN, _BADGE),
    "pygamer": (_BADGE_SCREEN, dict(_BADGE, JOYSTICK_X=26, JOYSTICK_Y=27)),
    "adafruit_feather_esp32s3_reverse_tft": (
        _FEATHER_SCREEN,
        {"D0": 2, "D1": 3, "D2": 4, "NEOPIXEL_POWER": 7},
    ),
    "waveshare_esp32_s3_pico": (None, {f"IO{n}": gp for n, gp in (_LCD13 | _LCD13_KEYS).items()}),
}
_SMALL_HEAP_BYTES = 140_000  # the least that docs/performance.md promises these kits to play in
_WAKE_UP = b"\x11\x80\x0a\x3a\x01\x55\x29\x00"
ballast = []


class Module:
    pass


class Silence:
    """In place of `audioio.AudioOut`: a Pico has no DAC."""

    def __init__(self, pin):
        self.stop()

    def play(self, sample, *, loop):
        self.playing = True

    def stop(self):
        self.playing = False


def dress_as(board_id):
    screen, pins = _BOARDS[board_id]
    board = sys.modules["board"] = Module()
    board.board_id = board_id
    for name, number in dict(pins, TX=0, RX=1, NEOPIXEL=22).items():
        setattr(board, name, getattr(pico, f"GP{number}"))
    if screen:
        board.DISPLAY = _built_in_screen(*screen)
    if "SPEAKER" in pins:
        audioio = sys.modules["audioio"] = Module()
        audioio.AudioOut = Silence
        gc.collect()
        while gc.mem_free() > _SMALL_HEAP_BYTES:
            ballast.append(bytearray(1000))


def _built_in_screen(width, height, left, top, commands):
    displayio.release_displays()
    spi = busio.SPI(pico.GP10, pico.GP11)
    bus = fourwire.FourWire(spi, command=pico.GP8, chip_select=pico.GP9, reset=pico.GP12)
    return busdisplay.BusDisplay(
        bus,
        _WAKE_UP + commands,
        width=width,
        height=height,
        colstart=left,
        rowstart=top,
        backlight_pin=pico.GP13,
    )
