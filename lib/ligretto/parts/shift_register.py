"""Buttons behind a shift register, as on the PyBadge and PyGamer."""

from __future__ import annotations

import keypad

from ligretto.parts.buttons import SCAN_SECONDS, Buttons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


def shifted_buttons(meanings: tuple[str, ...], *, clock: Pin, data: Pin, latch: Pin) -> Buttons:
    scanner = keypad.ShiftRegisterKeys(
        clock=clock,
        data=data,
        latch=latch,
        key_count=len(meanings),
        value_when_pressed=True,
        interval=SCAN_SECONDS,
    )
    return Buttons(scanner, meanings)
