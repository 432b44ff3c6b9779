"""Dims a page or a lesson that nobody has touched for a minute."""

from __future__ import annotations

from ligretto.display import light
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_AFTER_MS = 60_000
_DIM = 0.15


class Dimmer:
    def __init__(self, display: Any, now: int) -> None:
        self._display = display
        self._active_at = now
        self._dimmed = False

    def wake(self, now: int) -> None:
        self._active_at = now
        if self._dimmed:
            self._dimmed = False
            light(self._display, 1)

    def step(self, now: int) -> None:
        if not self._dimmed and age(now, self._active_at) > _AFTER_MS:
            self._dimmed = True
            light(self._display, _DIM)
