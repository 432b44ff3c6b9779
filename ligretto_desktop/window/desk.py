"""Handhelds side by side in a window, with the keyboard and gamepads wired to them."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence

import pygame
from adafruit_ticks import ticks_ms

from ligretto_desktop.window.case import Case
from ligretto_desktop.window.frame import Panel, Window
from ligretto_desktop.window.gamepads import Gamepads
from ligretto_desktop.window.handheld import Handheld, Model
from ligretto_desktop.window.keyboard import key_sets, meaning

_REST_SECONDS = 0.002  # as often as a board scans its keys


class Desk:
    def __init__(self, model: Model, players: int = 1, extra_panels: Sequence[Panel] = ()) -> None:
        self.handhelds = [Handheld(model, key_set) for key_set in key_sets(players)]
        # Separate windows get different colours, as handhelds in one window do.
        cases = [Case(handheld, handheld.slot.number) for handheld in self.handhelds]
        try:
            self.window = Window([*cases, *extra_panels], [self._handle])
        except BaseException:
            self.close()
            raise
        self._gamepads = Gamepads(self.handhelds)

    def __enter__(self) -> Desk:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, steps: Sequence[Callable[[int], object]]) -> None:
        """Call each step with the time, over and over, until the window is closed."""
        while self.tend():
            for step in steps:
                step(ticks_ms())

    def tend(self) -> bool:
        """Show what has changed, rest, and read the input. False once the window is closed."""
        self.window.draw()
        time.sleep(_REST_SECONDS)
        return self.window.read_input(ticks_ms())

    def close(self) -> None:
        for handheld in self.handhelds:
            handheld.close()
        pygame.quit()

    def _handle(self, event: pygame.Event, now: int) -> None:
        self._gamepads.handle(event, now)
        for handheld in self.handhelds:
            if event.type == pygame.KEYDOWN and (name := meaning(handheld.key_set, event.key)):
                handheld.keys.press(event.key, name, now)
            elif event.type == pygame.KEYUP:
                handheld.keys.release(event.key)
