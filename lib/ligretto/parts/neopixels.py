"""NeoPixels. The first `card_keys` of them light the cards' keys, and the rest glow."""

from __future__ import annotations

import digitalio
from neopixel_write import neopixel_write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


_DIMMED = 3  # an eighth of full brightness, which dazzles and drains a battery


class NeoPixels:
    def __init__(
        self,
        *,
        data: Pin,
        count: int,
        card_keys: int = 0,
        power: Pin | None = None,
        red_first: bool = False,
    ) -> None:
        self._power = digitalio.DigitalInOut(power) if power else None
        if self._power:
            self._power.switch_to_output(True)
        self._data = digitalio.DigitalInOut(data)
        self._data.switch_to_output()
        self._card_keys = card_keys
        self._red_at = 0 if red_first else 1
        self._bytes = bytearray(3 * count)
        neopixel_write(self._data, self._bytes)

    def show(self, slot: int, rgb: int) -> None:
        if slot < self._card_keys:
            self._fill(slot, slot + 1, rgb)

    def glow(self, rgb: int) -> None:
        self._fill(self._card_keys, len(self._bytes) // 3, rgb)

    def _fill(self, first: int, end: int, rgb: int) -> None:
        for pixel in range(first, end):
            self._bytes[3 * pixel + self._red_at] = (rgb >> 16 & 0xFF) >> _DIMMED
            self._bytes[3 * pixel + 1 - self._red_at] = (rgb >> 8 & 0xFF) >> _DIMMED
            self._bytes[3 * pixel + 2] = (rgb & 0xFF) >> _DIMMED
        neopixel_write(self._data, self._bytes)
