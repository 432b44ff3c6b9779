"""A rotary encoder: each click is a press of one of two keys."""

from __future__ import annotations

import rotaryio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class Knob:
    def __init__(self, names: tuple[str, str], *, a: Pin, b: Pin) -> None:
        self.names: tuple[str, ...] = names
        self.pressed_at = 0
        self._encoder = rotaryio.IncrementalEncoder(a, b)
        self._reported = 0

    def poll(self, now: int) -> str | None:
        clicks = self._encoder.position - self._reported
        if not clicks:
            return None
        self._reported += 1 if clicks > 0 else -1
        self.pressed_at = now
        return self.names[1] if clicks > 0 else self.names[0]
