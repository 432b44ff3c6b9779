"""Passes the keyboard and gamepads on to the handhelds' keys."""

from __future__ import annotations

from collections.abc import Sequence

import pygame

from ligretto_desktop.window.gamepads import Gamepads
from ligretto_desktop.window.handheld import Handheld
from ligretto_desktop.window.keyboard import meaning


class Hands:
    """Make this after the window, and add `handle` to its listeners."""

    def __init__(self, handhelds: Sequence[Handheld]) -> None:
        self._handhelds = handhelds
        self._gamepads = Gamepads(handhelds)

    def handle(self, event: pygame.Event, now: int) -> None:
        self._gamepads.handle(event, now)
        for handheld in self._handhelds:
            if event.type == pygame.KEYDOWN and (name := meaning(handheld.key_set, event.key)):
                handheld.keys.press(event.key, name, now)
            elif event.type == pygame.KEYUP:
                handheld.keys.release(event.key)
