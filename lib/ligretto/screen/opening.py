"""Picks the surface and the art that suit a screen."""

from __future__ import annotations

import os

from ligretto import FOLDER as GAME_FOLDER
from ligretto import heap
from ligretto.screen.art import PLATE, PLAYER_COLOURS, PLAYERS
from ligretto.settings import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.display import Panel
    from ligretto.screen.surface import Surface

FOLDER = GAME_FOLDER + "screen/art/"
FOR_A_PANEL = ".565"
FOR_A_CANVAS = ".16"
OLED_ART = "small.1"
_LOOKS = (("large", 240, 240), ("wide", 240, 135), ("medium", 160, 128))  # and their least sizes
_LEAST_PIXELS = 160 * 128  # a canvas may always have so many
_MOST_PIXELS = 320 * 240
_FOR_THE_SCENES_BYTES = 60_000  # a canvas may have the rest of the free heap


def look_for(width: int, height: int, colour: bool) -> str:
    for name, least_width, least_height in _LOOKS if colour else ():
        if width >= least_width and height >= least_height:
            return name
    return "small"


def art_for(width: int, height: int, colour: bool, panel: bool, spare: int) -> tuple[str, int]:
    """The art's file, and the size of its pixels. A canvas takes half a byte of `spare` a pixel."""
    if panel and look_for(width, height, colour) != "small":
        return look_for(width, height, colour) + FOR_A_PANEL, 1
    scale, most = 1, min(max(2 * spare, _LEAST_PIXELS), _MOST_PIXELS) if colour else _LEAST_PIXELS
    while width * height > most * scale * scale and min(width // 120, height // 64) > scale:
        scale += 1
    return look_for(width // scale, height // scale, colour) + FOR_A_CANVAS, scale


def open_surface(display: Any, colour: bool, panel: Panel | None) -> Surface:
    on_the_drive = os.listdir(FOLDER[:-1])
    if hasattr(display, "direct_i2c") and not display.rotation and OLED_ART in on_the_drive:
        from ligretto.screen.oled import OledSurface

        return OledSurface(FOLDER + OLED_ART, display)
    spare = heap.free() - _FOR_THE_SCENES_BYTES if heap.SMALL else _MOST_PIXELS
    for direct in (bool(panel), False):  # deploy can't tell of every kit that it has a panel
        art, scale = art_for(display.width, display.height, colour, direct, spare)
        if art in on_the_drive:
            break
    else:
        raise SetupError("The drive has no art for this screen. Run ligretto deploy again.")
    if panel and art.endswith(FOR_A_PANEL):
        from ligretto.screen.panel import PanelSurface

        return PanelSurface(FOLDER + art, display, panel)
    from ligretto.screen.canvas import Canvas

    if colour:
        from ligretto.screen.palette import RGB  # which only such a kit's drive has

        return Canvas(FOLDER + art, display, scale, list(RGB))
    lit = [0xFFFFFF if index > PLATE else 0 for index in range(PLAYERS + PLAYER_COLOURS)]
    return Canvas(FOLDER + art, display, scale, lit)
