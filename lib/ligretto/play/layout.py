"""Where things go on the play screen. One rule serves every size of screen and art.

rivals       on a low screen they share the notice's line
four lanes   one for each colour, with a cell for each number that a pile can show
notice       beside our own stack's height
our cards    stack, row and waste, with a ring round the chosen one
"""

from __future__ import annotations

from ligretto.screen import art
from ligretto_core.rules import ROW, STACK, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.surface import Surface


class Layout:
    def __init__(self, surface: Surface, row_size: int) -> None:
        width, widths, heights, gap = surface.width, surface.widths, surface.heights, surface.gap
        self.places = (STACK,) + tuple(range(ROW, ROW + row_size)) + (WASTE,)
        ring, card_width = widths[art.RING_SIDES], widths[art.FACES]
        self.card_y = surface.height - heights[art.RING_FOOT] - heights[art.FACES]
        pitch = card_width + ring + (row_size < 5) * 2 * gap + (not gap)
        left = (width - (row_size - 1) * pitch - card_width) // 2
        self.card_x = [left + (place - ROW) * pitch for place in range(WASTE + 1)]
        self.card_x[STACK] = max(ring, min(ring + 2 * gap, left - pitch - 3 * surface.edge))
        self.card_x[WASTE] = width - card_width - ring - widths[art.HAND] - gap * (row_size < 5)

        self.line_height = surface.text_height + 2 * surface.edge - 2
        self.notice_y = self.card_y - heights[art.RING_TOP] - self.line_height
        self.notice_x = 5 * surface.text_height // 2 - 3 + 2 * gap

        cell_height = heights[art.CELLS]
        spare = self.notice_y - 4 * (cell_height + 2 * gap)
        self.shared = spare < surface.text_height  # whether rivals and notice take turns
        self.lanes_y = 0 if self.shared else min(spare, 2 * surface.text_height)
        self.lane_pitch = (self.notice_y - self.lanes_y) // 4
        self.lane_height = self.lane_pitch - gap
        self.cells_y = self.lanes_y + (self.lane_height - cell_height) // 2
        self.cells_x = widths[art.SUITS] + 3 * gap + 1 + gap // 2 * 2
        # Where a cell is too small to show who played it, the lane's end does.
        marks = 0 if heights[art.OWNERS] else surface.text_height - 1
        self.cell_pitch = max(widths[art.CELLS], (width - self.cells_x - marks - 2 * gap) // 10)
        self.marks_x = self.cells_x + 10 * self.cell_pitch if marks else 0
