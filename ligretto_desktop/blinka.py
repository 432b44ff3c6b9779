"""Import this before `displayio`, so that Blinka loads quietly on any computer.

Left to itself, Blinka looks for a board with pins, and warns or fails if it finds none that it
knows. Our displays are virtual, so we ask for its stand-in board, which touches no hardware.
"""

import importlib
import os

_STAND_IN = {"BLINKA_FORCECHIP": "OS_AGNOSTIC", "BLINKA_FORCEBOARD": "OS_AGNOSTIC_BOARD"}


def _load() -> None:
    before = {name: os.environ[name] for name in _STAND_IN if name in os.environ}
    os.environ.update(_STAND_IN)
    try:
        displayio = importlib.import_module("displayio")
        importlib.import_module("busdisplay")
    finally:
        for name in _STAND_IN:
            del os.environ[name]
        os.environ.update(before)
    # This thread wakes every millisecond for auto-refresh, and the game refreshes by hand.
    displayio._stop_background()


_load()
