"""The outlines of suits, players' symbols and signs, each within a square of side 1."""

from math import cos, pi, sin, tau

from ligretto.screen.art import PLAYER_COLOURS, PLAYERS
from tools.art.pen import Box, Outline, Picture


def star(points: int, inner: float) -> Outline:
    turns = [(step * pi / points, inner if step % 2 else 0.5) for step in range(2 * points)]
    return [(0.5 + reach * sin(turn), 0.5 - reach * cos(turn)) for turn, reach in turns]


def mirrored(left_half: Outline) -> Outline:
    return [*left_half, *((1 - x, y) for x, y in reversed(left_half))]


def _arc(x: float, y: float, radius: float, first: float, last: float) -> Outline:
    """From and to these shares of a turn, clockwise from three o'clock."""
    turns = [tau * (first + (last - first) * step / 24) for step in range(25)]
    return [(x + radius * cos(turn), y + radius * sin(turn)) for turn in turns]


def _wave(middle: float) -> Outline:
    line = [(step / 24, middle + 0.11 * cos(step / 24 * 1.5 * tau)) for step in range(25)]
    return [(x, y - 0.13) for x, y in line] + [(x, y + 0.13) for x, y in reversed(line)]


CIRCLE = _arc(0.5, 0.5, 0.5, 0, 1)
_HEART = mirrored([(0.5, 0.96), *_arc(0.27, 0.33, 0.27, 0.37, 0.93)])
_TREE = mirrored([(0.5, 0), (0.2, 0.42), (0.32, 0.42), (0.05, 0.8), (0.4, 0.8), (0.4, 1)])
SUITS = ([_HEART], [star(8, 0.31)], [_TREE], [_wave(0.27), _wave(0.73)])

_SQUARE = mirrored([(0.08, 0.08), (0.08, 0.92)])
_SYMBOLS = (CIRCLE, [(0.5, 0), (1, 0.94), (0, 0.94)], _SQUARE, star(2, 0.44))

_POINTING = [(0.2, 0.5), (0.8, 0.08), (0.8, 0.92)]
ARROWS = (
    _POINTING,
    [(1 - x, y) for x, y in _POINTING],
    [(y, x) for x, y in _POINTING],
    [(y, 1 - x) for x, y in _POINTING],
)
TICK = [(0, 0.56), (0.16, 0.4), (0.37, 0.6), (0.84, 0.08), (1, 0.24), (0.37, 0.94)]
WARNING = _SYMBOLS[1]
EXCLAMATION = (mirrored([(0.43, 0.3), (0.44, 0.64)]), mirrored([(0.43, 0.72), (0.43, 0.86)]))
LOCK = (
    mirrored([(0.12, 0.44), (0.12, 1)]),
    [*_arc(0.5, 0.36, 0.3, 0.45, 1.05), *_arc(0.5, 0.36, 0.16, 1.08, 0.42)],
)
_BOWL = mirrored([(0.2, 0), *_arc(0.5, 0.3, 0.3, 0.5, 0.29), (0.44, 0.8), (0.26, 0.86), (0.26, 1)])
_HANDLE = [*_arc(0.2, 0.26, 0.2, 0.2, 0.75), *_arc(0.2, 0.26, 0.12, 0.75, 0.2)]
CUP = (_BOWL, _HANDLE, [(1 - x, y) for x, y in _HANDLE])


def seat_colour(seat: int) -> int:
    return PLAYERS + seat % PLAYER_COLOURS


def symbol(picture: Picture, seat: int, paper: int, box: Box) -> Picture:
    """Four shapes: first solid, then hollow, and then cut in two."""
    left, top, side, _ = box
    shape = _SYMBOLS[seat % 4]
    picture.shape(seat_colour(seat), [shape], box)
    if seat // 4 == 1:
        sunk = 0.07 * side * (seat % 4 == 1)  # a triangle's middle is low
        hole = (left + 0.27 * side, top + 0.27 * side + sunk, 0.46 * side, 0.46 * side)
        picture.shape(paper, [shape], hole)
    elif seat // 4 == 2:
        picture.box(paper, (left, top + 0.42 * side, side, 0.18 * side))
    return picture
