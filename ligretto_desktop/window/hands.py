"""Passes the keyboard on to the handhelds' keys, and gives each gamepad to one of them."""

from collections.abc import Sequence
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from ligretto.keys import DOWN, LEFT, MENU, RIGHT, UP, A, B
from ligretto_desktop.window.handheld import Handheld

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: DOWN,
    pygame.CONTROLLER_BUTTON_A: A,
    pygame.CONTROLLER_BUTTON_B: B,
    pygame.CONTROLLER_BUTTON_X: B,
    pygame.CONTROLLER_BUTTON_Y: A,
    pygame.CONTROLLER_BUTTON_START: MENU,
    pygame.CONTROLLER_BUTTON_BACK: MENU,
}
_AXES = {pygame.CONTROLLER_AXIS_LEFTX: (LEFT, RIGHT), pygame.CONTROLLER_AXIS_LEFTY: (UP, DOWN)}
# Two thresholds, so that a stick that trembles at one of them presses only once.
_PUSHED = 20_000
_LET_GO = 10_000


class Hands:
    """Make this after the window, and add `handle` to its listeners."""

    def __init__(self, handhelds: Sequence[Handheld]) -> None:
        self._handhelds = handhelds
        self._plugged: dict[int, tuple[controller.Controller, Handheld]] = {}
        with suppress(pygame.error):  # the keyboard works without
            controller.init()

    def handle(self, event: pygame.Event, now: int) -> None:
        for handheld in self._handhelds:
            if event.type == pygame.KEYDOWN:
                for name, keys in handheld.key_set.items():
                    if pygame.key.name(event.key) in keys:
                        handheld.keys.press(event.key, name, now)
            elif event.type == pygame.KEYUP:
                handheld.keys.release(event.key)
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug(event.device_index)
        elif getattr(event, "instance_id", None) in self._plugged:
            self._from_gamepad(event.instance_id, event, now)

    def _from_gamepad(self, pad: int, event: pygame.Event, now: int) -> None:
        keys = self._plugged[pad][1].keys
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._unplug(pad)
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _BUTTONS:
            keys.press(("button", pad, event.button), _BUTTONS[event.button], now)
        elif event.type == pygame.CONTROLLERBUTTONUP:
            keys.release(("button", pad, event.button))
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
            if abs(event.value) >= _PUSHED:
                keys.press(("axis", pad, event.axis), _AXES[event.axis][event.value > 0], now)
            elif abs(event.value) <= _LET_GO:
                keys.release(("axis", pad, event.axis))

    def _plug(self, device_index: int) -> None:
        try:
            device = controller.Controller(device_index)
            pad = device.as_joystick().get_instance_id()
        except pygame.error:
            return  # pulled out again already
        if self._handhelds and pad not in self._plugged:
            # Players with no share of the keyboard come first.
            owner = min(self._handhelds, key=lambda each: (each.gamepads, bool(each.key_set)))
            owner.gamepads += 1
            self._plugged[pad] = (device, owner)

    def _unplug(self, pad: int) -> None:
        _, owner = self._plugged.pop(pad)
        owner.gamepads -= 1
        for button in _BUTTONS:
            owner.keys.release(("button", pad, button))
        for axis in _AXES:
            owner.keys.release(("axis", pad, axis))
