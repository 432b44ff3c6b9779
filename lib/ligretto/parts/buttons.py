"""Push buttons. `keypad` scans them in the background, so a tap during a redraw still counts."""

from __future__ import annotations

import keypad

from ligretto.keys import MENU, B
from ligretto_core.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

SCAN_SECONDS = 0.001
_BOUNCE_MS = 15
_HOLD_MS = 1000
_EVENTS = 32  # two seconds of hammering, which is longer than any pass


class Buttons:
    """A press counts at its first edge. One that follows a release too closely is bounce."""

    def __init__(
        self, scanner: keypad.Keys | keypad.ShiftRegisterKeys, meanings: tuple[str, ...]
    ) -> None:
        self.names = tuple(name for at, name in enumerate(meanings) if name not in meanings[:at])
        self.pressed_at = 0
        self.holding = ""  # the key last pressed, while it is down
        self._events = scanner.events
        self._event = keypad.Event()
        self._meanings = meanings
        self._released_at: list[int | None] = [None] * len(meanings)
        self._b_held_since: int | None = None

    @property
    def holding_b(self) -> bool:
        """Whether B is down, and may yet turn out to mean MENU."""
        return self._b_held_since is not None

    def poll(self, now: int) -> str | None:
        event = self._event
        while self._events.get_into(event):
            number, at = event.key_number, event.timestamp
            name = self._meanings[number]
            if name == B and MENU not in self.names:
                self._b_held_since = at if event.pressed else None
            released_at = self._released_at[number]
            if not event.pressed:
                self._released_at[number] = at
                self.holding = "" if name == self.holding else self.holding
            elif released_at is None or not 0 <= since(at, released_at) < _BOUNCE_MS:
                self.pressed_at, self.holding = at, name
                return name
        if self._events.overflowed:  # B's release may be among the events that were dropped
            self._events.clear()
            self._b_held_since, self.holding = None, ""
        if self._b_held_since is not None and since(now, self._b_held_since) >= _HOLD_MS:
            self._b_held_since = None
            self.pressed_at = now
            return MENU
        return None


def buttons(*wiring: tuple[Pin, str], high_when_pressed: bool = False) -> Buttons:
    """Buttons with a pin each, given as (pin, key). Most join their pin to ground."""
    scanner = keypad.Keys(
        [pin for pin, _ in wiring],
        value_when_pressed=high_when_pressed,
        interval=SCAN_SECONDS,
        max_events=_EVENTS,
    )
    return Buttons(scanner, tuple(name for _, name in wiring))
