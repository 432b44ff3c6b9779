"""One axis of an analogue stick, as two keys."""

from __future__ import annotations

import analogio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


# Of 32768 from the centre. The gap between them keeps a trembling thumb from pressing twice.
_PUSHED = 17500
_RETURNED = 10000


class Joystick:
    """Nothing scans a stick in the background: it is read only when the game asks."""

    def __init__(self, names: tuple[str, str], *, axis: Pin) -> None:
        self.names: tuple[str, ...] = names
        self.pressed_at = 0
        self._axis = analogio.AnalogIn(axis)
        self.holding = ""
        self._side = 0

    def poll(self, now: int) -> str | None:
        lean = self._axis.value - 32768
        if lean * self._side > _RETURNED:
            return None
        if abs(lean) <= _PUSHED:
            self._side, self.holding = 0, ""
            return None
        self._side, self.holding = (1, self.names[1]) if lean > 0 else (-1, self.names[0])
        self.pressed_at = now
        return self.holding
