"""What a device brings to a table: its player's name and handicap, and some bots."""

from __future__ import annotations

from ligretto_core.match import LEVEL_MAX
from ligretto_core.rules import SEATS_MAX, STACK_SIZE

NAME_BYTES = 8
STACK_MIN = 3


def pack_name(name: str) -> bytes:
    """Latin-1, padded with spaces."""
    codes = [ord(letter) if 32 <= ord(letter) < 256 else ord("?") for letter in name]
    return bytes((codes + [32] * NAME_BYTES)[:NAME_BYTES])


def unpack_name(data: bytes) -> str:
    if min(data) < 32:
        raise ValueError("control character in a name")
    return "".join([chr(code) for code in data]).rstrip()


class Profile:
    def __init__(self, name: str = "", bots: int = 0, level: int = 2) -> None:
        self.name = name
        self.bots = bots
        self.level = level  # of the bots
        self.stack_size = STACK_SIZE
        self.hints = False

    def pack(self) -> bytes:
        return bytes((self.bots, self.level, self.stack_size, self.hints)) + pack_name(self.name)


def unpack_profile(data: bytes) -> Profile:
    bots, level, stack_size, hints = data[:4]
    if bots >= SEATS_MAX or not 0 < level <= LEVEL_MAX:
        raise ValueError("impossible bots")
    if not STACK_MIN <= stack_size <= STACK_SIZE or hints > 1:
        raise ValueError("impossible handicap")
    profile = Profile(unpack_name(data[4:]), bots, level)
    profile.stack_size, profile.hints = stack_size, bool(hints)
    return profile
