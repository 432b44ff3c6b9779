"""What a gamepad's events mean for a handheld's keys, whether or not SDL knows its layout."""

import pygame
from pygame._sdl2 import controller

from ligretto.keys import DOWN, LEFT, MENU, RIGHT, UP, A, B
from ligretto_desktop.window.keypad import Keypad

_MAPPED_BUTTONS = {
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
# Most pads number their face buttons first, and have Select and Start among 6 to 9.
_PLAIN_BUTTONS = {0: A, 1: B, 2: A, 3: B, **dict.fromkeys(range(6, 10), MENU)}
_AXES = ((LEFT, RIGHT), (UP, DOWN))
_MAPPED_AXIS_MAX = 32_768
# Two thresholds, so that a stick that trembles at one of them presses only once.
_PUSHED = 0.6
_LET_GO = 0.3


class Gamepad:
    """SDL reports a device for as long as this holds it open."""

    def __init__(self, device_index: int, keys: Keypad) -> None:
        self._keys = keys
        self._fingers: set[tuple[object, ...]] = set()
        self._joystick = pygame.joystick.Joystick(device_index)
        self.instance_id = self._joystick.get_instance_id()
        mapped = controller.is_controller(device_index)
        self._mapped = controller.Controller(device_index) if mapped else None
        self.can_play = mapped or self._joystick.get_numbuttons() >= 2

    def handle(self, event: pygame.Event, now: int) -> None:
        if self._mapped is None:
            self._handle_plain(event, now)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            self._hold("button", event.button, _MAPPED_BUTTONS.get(event.button), now)
        elif event.type == pygame.CONTROLLERBUTTONUP:
            self._hold("button", event.button, None, now)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._lean("stick", event.axis, event.value / _MAPPED_AXIS_MAX, now)

    def let_go(self) -> None:
        for finger in self._fingers:
            self._keys.release(finger)

    def _handle_plain(self, event: pygame.Event, now: int) -> None:
        if event.type == pygame.JOYBUTTONDOWN:
            self._hold("button", event.button, _PLAIN_BUTTONS.get(event.button), now)
        elif event.type == pygame.JOYBUTTONUP:
            self._hold("button", event.button, None, now)
        elif event.type == pygame.JOYAXISMOTION:
            self._lean("stick", event.axis, event.value, now)
        elif event.type == pygame.JOYHATMOTION:
            self._lean("hat", 0, event.value[0], now)
            self._lean("hat", 1, -event.value[1], now)

    def _lean(self, control: str, axis: int, value: float, now: int) -> None:
        if axis < len(_AXES) and abs(value) >= _PUSHED:
            self._hold(control, axis, _AXES[axis][value > 0], now)
        elif abs(value) <= _LET_GO:
            self._hold(control, axis, None, now)

    def _hold(self, control: str, number: int, name: str | None, now: int) -> None:
        finger = (self.instance_id, control, number)
        self._fingers.add(finger)
        if name:
            self._keys.press(finger, name, now)
        else:
            self._keys.release(finger)
