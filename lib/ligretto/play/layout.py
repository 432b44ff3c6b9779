"""Where things go on the play screen. One rule serves every size.

rivals       symbols and stack heights; on a low screen they share the notice's line
four lanes   one for each colour, with a cell for each number that a pile can show
notice       between our own stack's height and the flip's arrow
our cards    stack, row and waste, with the cursor under them
"""

from __future__ import annotations

from ligretto_core.rules import ROW, STACK, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.canvas import Canvas

LINE_HEIGHT = 8
NOTICE_LETTERS = 14
NOTICE_WIDTH = NOTICE_LETTERS * 6


class Layout:
    def __init__(self, canvas: Canvas, row_size: int) -> None:
        width, height = canvas.width, canvas.height
        tall = canvas.tall
        self.places = (STACK,) + tuple(range(ROW, ROW + row_size)) + (WASTE,)
        pitch = width // 7
        self.card_width = pitch - 1
        self.card_height = canvas.card_height
        self.cursor_height = 3 if tall else 2
        self.cursor_y = height - self.cursor_height - tall
        self.card_y = self.cursor_y - 1 - self.card_height
        spare = width - len(self.places) * pitch + 1
        self.card_x = [0] * (WASTE + 1)
        for at, place in enumerate(self.places):
            self.card_x[place] = at * pitch + spare // 2
        self.card_x[STACK], self.card_x[WASTE] = 0, width - self.card_width

        self.notice_x = (width - NOTICE_WIDTH) // 2 + 1
        self.notice_y = self.card_y - LINE_HEIGHT - 2 * tall
        self.rivals_x = 0 if tall else self.notice_x
        self.rivals_y = 2 if tall else self.notice_y
        self.rivals_width = width if tall else NOTICE_WIDTH

        self.lanes_y = 13 if tall else 0
        self.lane_pitch = (self.notice_y - self.lanes_y - tall) // 4
        self.cell_height = max(9, self.lane_pitch - 1)
        self.cell_pitch = (width - 8) // 10
        self.cells_x = width - 10 * self.cell_pitch + 1
