"""The keys, as the game polls them. Keyboard, gamepad and the page's buttons press these."""

from __future__ import annotations

from ligretto import keys

_QUEUE_MAX = 64


class Keypad:
    names: tuple[str, ...] = (keys.LEFT, keys.RIGHT, keys.UP, keys.DOWN, keys.A, keys.B, keys.MENU)

    def __init__(self, keyboard: bool) -> None:
        self.pressed_at = 0
        self.holding = ""
        self.typing = False
        self.waiting: list[tuple[str, int]] = []
        self._keyboard = keyboard

    def press(self, key: str, at: int) -> None:
        if len(self.waiting) < _QUEUE_MAX:
            self.waiting.append((key, at))

    def poll(self, now: int) -> str | None:
        if not self.waiting:
            return None
        key, self.pressed_at = self.waiting.pop(0)
        return key

    def take_text(self, wanted: bool) -> None:
        self.typing = wanted

    def get(self, key: str, otherwise: str) -> str:
        """The kit's `legends`: the computer's key for this one, or else the page's button."""
        legends = {keys.A: "Enter", keys.B: "Backspace"} if self.typing else {keys.A: "Space"}
        return legends.get(key, otherwise) if self._keyboard else otherwise
