"""The empty table, and the countdown, which lights its lanes like a traffic light."""

from __future__ import annotations

from ligretto.screen import art
from ligretto.screen.plates import plate
from ligretto_core.match import COUNTDOWN_MS
from ligretto_core.rules import WASTE
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.screen.surface import Surface
    from ligretto.staging.layout import Layout

_COUNT = (0x404040, 523, 90)
_GO = (0xFFFFFF, 1047, 220)


def empty_table(surface: Surface, layout: Layout, symbol: str) -> Iterator[bool]:
    for colour in range(4):
        _lane(surface, layout, colour)
        yield True
    gap, y = surface.gap, layout.notice_y
    plate(surface, gap, y, layout.notice_x - 2 * gap, layout.line_height)
    surface.write(symbol, 2 * gap + 1 + gap // 2, y + surface.edge - 1)
    x = layout.card_x[WASTE] + surface.widths[art.FACES] + surface.widths[art.RING_SIDES]
    surface.put(art.HAND, 0, x, layout.card_y)


def _lane(surface: Surface, layout: Layout, colour: int) -> None:
    gap, down, side = surface.gap, colour * layout.lane_pitch, surface.widths[art.SUITS]
    y, height = layout.lanes_y + down, layout.lane_pitch - gap
    plate(surface, gap, y, surface.width - 2 * gap, height)
    surface.put(art.SUITS, colour, 3 * gap, y + (height - side) // 2)
    _cells(surface, layout, colour)


def _cells(surface: Surface, layout: Layout, colour: int) -> None:
    y = layout.cells_y + colour * layout.lane_pitch
    for number in range(10):
        surface.put(art.CELLS, art.EMPTY, layout.cells_x + number * layout.cell_pitch, y)


class Countdown:
    def __init__(self, handheld: Handheld, layout: Layout) -> None:
        self._surface, self._cues, self._layout = handheld.surface, handheld.cues, layout
        self._count = self._began = 0

    def paint(self, counting: bool, now: int) -> bool:
        was = self._count
        self._began = self._began if was else now
        self._count = counting * max(1, 3 - age(now, self._began) * 3 // COUNTDOWN_MS)
        if was == self._count:
            return False
        if was:
            self._band(was, art.PLATE)
            _cells(self._surface, self._layout, 3 - was)
        if self._count:
            self._light(self._count)
        self._cues.give(_COUNT if self._count else _GO, now)
        return True

    def _light(self, count: int) -> None:
        """Red is 3, and green is 1."""
        surface, layout, height = self._surface, self._layout, self._surface.heights[art.CELLS]
        sheet = art.NUMERALS if surface.heights[art.NUMERALS] < height else art.CELL_CARDS
        x = layout.cells_x + 5 * layout.cell_pitch - surface.widths[sheet] // 2
        y = self._band(count, art.RED + 3 - count) + (height - surface.heights[sheet]) // 2
        if sheet == art.CELL_CARDS:  # it has two columns of the lane on its right
            surface.fill(x - 2, y, 2, height, art.PLATE)
        surface.put(sheet, 10 * (3 - count) + count - 1, x, y)

    def _band(self, count: int, colour: int) -> int:
        surface, layout = self._surface, self._layout
        y = layout.cells_y + (3 - count) * layout.lane_pitch
        surface.fill(
            layout.cells_x, y, 10 * layout.cell_pitch - 2, surface.heights[art.CELLS], colour
        )
        return y
