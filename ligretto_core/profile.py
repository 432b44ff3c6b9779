"""What a device brings to a table: its player's name and handicap, and some bots."""

from __future__ import annotations

from ligretto_core.rules import STACK_SIZE

NAME_BYTES = 8
STACK_MIN = 3


class Profile:
    def __init__(self, name: str = "", bots: int = 0, level: int = 2) -> None:
        self.name = name
        self.bots = bots
        self.level = level  # of the bots
        self.stack_size = STACK_SIZE
        self.hints = False
