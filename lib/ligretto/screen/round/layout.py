"""Where things go on a round's screen. One rule serves every size of screen and art.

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

        ring, card_width = widths[art.RING_SIDES], widths[art.FACES]
        spare = gap if row_size < 5 else 0
        pitch = card_width + ring + (2 * spare if gap else 1)
        left = (width - (row_size - 1) * pitch - card_width) // 2
        self.card_x = [left + (place - ROW) * pitch for place in range(WASTE + 1)]
        self.card_x[STACK] = ring + 2 * spare
        self.card_x[WASTE] = width - card_width - ring - widths[art.HAND] - spare
        self.card_y = surface.height - heights[art.RING_FOOT] - heights[art.FACES]
        between = left - self.card_x[STACK] - card_width - 2 * ring
        self.edges = max(1, min(3, between // (surface.edge + 1) - 1))  # beside a full stack

        self.line_height = surface.text_height + 2 * surface.edge - 2
        self.notice_x = surface.text_height + surface.measure("10") + 5 * gap + 1
        self.notice_y = self.card_y - heights[art.RING_TOP] - self.line_height

        spare = self.notice_y - 4 * (heights[art.CELLS] + 2 * gap)
        self.shared = spare < surface.text_height  # whether rivals and notice take turns
        self.lanes_y = 0 if self.shared else min(spare, 2 * surface.text_height)
        self.lane_pitch = (self.notice_y - self.lanes_y) // 4
        self.cells_x = widths[art.SUITS] + 3 * gap + 1 + gap // 2 * 2
        self.cells_y = self.lanes_y + (self.lane_pitch - gap - heights[art.CELLS]) // 2
        # A lane's end shows who played last, if its cells are too small to.
        marks = 0 if heights[art.FEET] else surface.text_height - 1
        self.cell_pitch = max(widths[art.CELLS], (width - self.cells_x - marks - 2 * gap) // 10)
        self.marks_x = self.cells_x + 10 * self.cell_pitch if marks else 0
