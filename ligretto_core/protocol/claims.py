"""A device's claims that the referee has yet to judge, oldest first."""

from __future__ import annotations

CLAIMS_IN_A_PACKET = 4
LONGEST_MS = 0xFFFF
STOP = 40  # asked about like a card: "had you pressed before the stop?"


def not_before(clock: int, other: int) -> bool:
    """Compare two readings of the table's 16-bit clock."""
    return (clock - other) & 0xFFFF < 0x8000


class Claims:
    def __init__(self, room: int) -> None:
        self.size = 0
        self.moves = [0] * room
        self.reactions = [0] * room  # from the pile's appearing on that screen to the press
        self.clocks = [0] * room  # the table's clock at the press

    def add(self, move: int, reaction: int, clock: int) -> None:
        at = self.size
        self.moves[at] = move
        self.reactions[at] = reaction
        self.clocks[at] = clock
        self.size = at + 1

    def clear(self) -> None:
        self.size = 0

    def drop_first(self) -> None:
        size, self.size = self.size, 0
        for at in range(1, size):
            self.add(self.moves[at], self.reactions[at], self.clocks[at])
