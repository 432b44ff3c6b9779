"""The call that ends a round, painted over the centre while the scores are agreed."""

from __future__ import annotations

from ligretto import cues
from ligretto.screen.canvas import BACK, TABLE, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld


class StopCall:
    leads_to = 0

    def __init__(self, handheld: Handheld, now: int) -> None:
        canvas, say = handheld.canvas, handheld.translator()
        stopper = handheld.table.match.round.stopper()
        call = say("ROUND OVER") if stopper is None else say("LIGRETTO STOP!")
        times, top, height = (4, 18, 54) if canvas.tall else (2, 2, 32)
        width = 6 * 14 + 12
        left, y = (canvas.width - width) // 2, top + height // 2 - 4
        canvas.card(left, top, width, height, YELLOW)
        canvas.card(left + 2, top + 2, width - 4, height - 4, TABLE)
        if stopper is not None:
            canvas.enlarge(canvas.symbols, stopper, top + 2 + times, BACK, times)
            y = top + height - 10 - times
        canvas.write(call, canvas.width // 2 - 3 * len(call), y - 2, WHITE)
        handheld.cues.give(cues.STOP, now)
        canvas.show()

    def press(self, key: str, at: int) -> bool:
        return False

    def draw(self, now: int) -> bool:
        return False

    def close(self) -> None:
        pass
