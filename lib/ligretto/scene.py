"""A scene is whatever has the screen and the keys. Each is made as `Scene(handheld, now)`."""

from __future__ import annotations

MENUS = 1
ROUND = 2
STOP = 3
TUTORIAL = 4
SPEED_TEST = 5

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Scene(Protocol):
        leads_to: int  # 0 until it wants to make way for that scene

        def press(self, key: str, at: int) -> None: ...

        def draw(self, now: int) -> bool:
            """Paint one small thing. False once the screen is up to date."""

        def close(self) -> None: ...
