"""Passes the keyboard on to the handhelds' keys, and gives each gamepad to one of them."""

import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from ligretto.keys import DOWN, LEFT, MENU, RIGHT, UP, A, B
from ligretto_desktop.window.gamepads import Gamepad
from ligretto_desktop.window.handheld import Handheld
from ligretto_desktop.window.keyboard import KeySet, place_of

_WHILE_TYPING: KeySet = {
    **{arrow: (arrow,) for arrow in (LEFT, RIGHT, UP, DOWN)},
    A: ("return", "enter"),
    B: ("backspace",),
    MENU: ("escape",),
}


class Hands:
    """Make this after the window, and add `handle` to its listeners."""

    def __init__(self, handhelds: Sequence[Handheld]) -> None:
        self._handhelds = handhelds
        self._plugged: dict[int, tuple[Gamepad, Handheld]] = {}
        with suppress(pygame.error):  # the keyboard works without
            pygame.joystick.init()
            controller.init()

    def handle(self, event: pygame.Event, now: int) -> None:
        typist = self.typist()
        if event.type == pygame.TEXTINPUT and typist:
            typist.keys.type(unicodedata.normalize("NFC", event.text), now)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._from_keyboard(event, now)
        elif event.type == pygame.JOYDEVICEADDED and self._handhelds:
            self._plug(event.device_index)
        elif getattr(event, "instance_id", None) in self._plugged:
            if event.type == pygame.JOYDEVICEREMOVED:
                self._unplug(event.instance_id)
            else:
                self._plugged[event.instance_id][0].handle(event, now)

    def typist(self) -> Handheld | None:
        """A handheld that asks for a name has the whole keyboard. Several take turns from the left.

        Among several, one with a gamepad picks from the grid, and keeps nobody waiting.
        """
        askers = [each for each in self._handhelds if each.keys.typing]
        if len(self._handhelds) > 1:
            askers = [each for each in askers if each.key_set and not each.gamepads]
        return askers[0] if askers else None

    def _from_keyboard(self, event: pygame.Event, now: int) -> None:
        place, typist = place_of(event), self.typist()
        for handheld in self._handhelds:
            if event.type == pygame.KEYUP:
                handheld.keys.release(("key", place))
            elif typist in (None, handheld):
                for name, places in (_WHILE_TYPING if typist else handheld.key_set).items():
                    if place in places:
                        handheld.keys.press(("key", place), name, now)

    def _plug(self, device_index: int) -> None:
        # Players with no share of the keyboard come first.
        owner = min(self._handhelds, key=lambda each: (each.gamepads, bool(each.key_set)))
        try:
            pad = Gamepad(device_index, owner.keys)
        except pygame.error as error:
            print(f"ligretto: can't open a gamepad: {error}", file=sys.stderr)
            return
        if not pad.can_play:
            print("ligretto: a joystick with fewer than two buttons can't play", file=sys.stderr)
        elif pad.instance_id not in self._plugged:
            owner.gamepads += 1
            self._plugged[pad.instance_id] = (pad, owner)

    def _unplug(self, instance_id: int) -> None:
        pad, owner = self._plugged.pop(instance_id)
        owner.gamepads -= 1
        pad.let_go()
