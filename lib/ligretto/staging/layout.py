"""Where things go on the play screen. One rule serves every size of screen and art.

rivals       on a low screen they share the notice's line
four lanes   one for each colour, with a cell for each number that a pile can show
notice       beside our own stack's height
our cards    stack, row and waste, with a ring round the chosen one
"""

from __future__ import annotations

from ligretto.screen import art, signs
from ligretto_core.rules import ROW, STACK, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.surface import Surface


class Layout:
    """Only numbers: a method would keep this module in memory for the whole round."""

    places: tuple[int, ...]
    card_x: list[int]  # by place
    card_y: int
    edges: int  # how many show beside a full stack
    notice_x: int
    notice_y: int
    line_height: int
    shared: bool  # whether rivals and notice take turns
    lanes_y: int
    lane_pitch: int
    cells_x: int
    cells_y: int
    cell_pitch: int
    marks_x: int  # where a lane's end shows who played last, if its cells are too small to
    rivals: tuple[int, int, int, int, int]  # left, top, pitch, height, and how many are shown


def lay_out(surface: Surface, row_size: int, rivals: int = 1) -> Layout:
    layout = Layout()
    _own_cards(layout, surface, row_size)
    _centre(layout, surface)
    _rivals(layout, surface, rivals)
    return layout


def _own_cards(layout: Layout, surface: Surface, row_size: int) -> None:
    width, widths, heights, gap = surface.width, surface.widths, surface.heights, surface.gap
    ring, card_width, spare = widths[art.RING_SIDES], widths[art.FACES], gap * (row_size < 5)
    pitch = card_width + ring + 2 * spare + (not gap)
    left = (width - (row_size - 1) * pitch - card_width) // 2
    layout.places = (STACK,) + tuple(range(ROW, ROW + row_size)) + (WASTE,)
    layout.card_x = [left + (place - ROW) * pitch for place in range(WASTE + 1)]
    layout.card_x[STACK] = ring + 2 * spare
    between = left - layout.card_x[STACK] - card_width - 2 * ring
    layout.edges = max(1, min(3, between // (surface.edge + 1) - 1))
    layout.card_x[WASTE] = width - card_width - ring - widths[art.HAND] - spare
    layout.card_y = surface.height - heights[art.RING_FOOT] - heights[art.FACES]
    layout.line_height = surface.text_height + 2 * surface.edge - 2
    layout.notice_y = layout.card_y - heights[art.RING_TOP] - layout.line_height
    layout.notice_x = surface.text_height + surface.measure("10") + 5 * gap + 1


def _centre(layout: Layout, surface: Surface) -> None:
    widths, heights, gap = surface.widths, surface.heights, surface.gap
    spare = layout.notice_y - 4 * (heights[art.CELLS] + 2 * gap)
    layout.shared = spare < surface.text_height
    layout.lanes_y = 0 if layout.shared else min(spare, 2 * surface.text_height)
    layout.lane_pitch = (layout.notice_y - layout.lanes_y) // 4
    layout.cells_y = layout.lanes_y + (layout.lane_pitch - gap - heights[art.CELLS]) // 2
    layout.cells_x = widths[art.SUITS] + 3 * gap + 1 + gap // 2 * 2
    marks = 0 if heights[art.FEET] else surface.text_height - 1
    room = surface.width - layout.cells_x - marks - 2 * gap
    layout.cell_pitch = max(widths[art.CELLS], room // 10)
    layout.marks_x = layout.cells_x + 10 * layout.cell_pitch if marks else 0


def _rivals(layout: Layout, surface: Surface, count: int) -> None:
    gap, letter = surface.gap, surface.text_height
    x, y, width, height = gap, gap, surface.width - gap, layout.lanes_y - 2 * gap
    if layout.shared:
        x, y, height = layout.notice_x + 2, layout.notice_y, layout.line_height
        width = surface.width - x - 2 * letter + 4
    count = min(count, width // (surface.measure(signs.symbol(0) + "10") + 3 * gap + 1))
    pitch = min(width // count, 8 * letter)
    layout.rivals = (x + (width - pitch * count) // 2, y, pitch, height, count)
