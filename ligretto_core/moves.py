"""A move is one small int, so that making, keeping and sending it allocates nothing.

Bits 0-3 are its kind and bit 4 says that it was refused. A claim then has its device, seat,
place, second place and card. A ruling has one value instead.
"""

from __future__ import annotations

# Claims: what a device asks for. The referee grants or refuses each, in order.
PLAY = 1
BUILD = 2
FLIP = 3
PAUSE = 4
RESUME = 5
SET_VARIANT = 6
SET_LIMIT = 7
# Rulings: what the referee alone decides.
NEW_TERM = 8
NEW_PHASE = 9
UNJAM = 10
READY = 11
AWAY = 12

REPLACED = 0  # what a table's watchers are told, in place of a move, when the whole match is new

KIND = 15
REFUSED = 16


def claim(kind: int, member: int, seat: int, place: int = 0, onto: int = 0, card: int = 0) -> int:
    return kind | member << 5 | seat << 9 | place << 13 | onto << 17 | card << 21


def ruling(kind: int, value: int = 0) -> int:
    return kind | value << 5


def kind(move: int) -> int:
    return move & KIND


def refused(move: int) -> bool:
    return move & REFUSED != 0


def is_claim(move: int) -> bool:
    return PLAY <= move & KIND < NEW_TERM


def member(move: int) -> int:
    return move >> 5 & 15


def seat(move: int) -> int:
    return move >> 9 & 15


def place(move: int) -> int:
    return move >> 13 & 15


def onto(move: int) -> int:
    return move >> 17 & 15


def card(move: int) -> int:
    """The card that is moved, or an option's new value."""
    return move >> 21 & 255


def value(move: int) -> int:
    return move >> 5
