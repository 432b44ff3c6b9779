"""The scenes, and what each scene and its screen can do.

A scene knows the game, and no pixels or keys. It describes what there is to see, and takes
actions in the player's words. Its screen paints that description, and turns keys into actions.
They are made as `Scene(handheld, now)` and `Screen(handheld, surface, scene, now)`.
"""

from __future__ import annotations

HOME = 1  # the title, and the pages that it leads to
LOBBY = 2
ROUND = 3
HALT = 4  # a pause, or a wait for missing devices
STOP = 5  # the call that ends a round
SCORE = 6
WINNER = 7
TUTORIAL = 8
SPEED_TEST = 9
MENUS = (HOME, LOBBY, HALT, SCORE, WINNER)  # the scenes that are made of pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    # The name of one of the scene's actions and its words, or "" and words that only inform.
    Prompts = tuple[tuple[str, str], ...]

    class Scene(Protocol):
        leads_to: int  # 0 until it asks to make way for that scene

        def step(self, now: int) -> None:
            """Keep up with the table and the clock."""

        def describe(self) -> Any: ...

        def close(self) -> None: ...

    class Screen(Protocol):
        def press(self, key: str, at: int) -> None: ...

        def draw(self, now: int) -> bool:
            """Paint for a few milliseconds. True while there is more to paint."""

        def close(self) -> None: ...
