"""The call that ends a round, painted over the centre while the scores are agreed."""

from __future__ import annotations

from ligretto.canvas import BACK, TABLE, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.canvas import Canvas
    from ligretto_core.rules import Round


def paint_stop(canvas: Canvas, cards: Round, say: Callable[[str], str]) -> None:
    stoppers = [seat for seat in range(cards.seats) if not cards.in_stack(seat)]
    call = say("LIGRETTO STOP!") if stoppers else say("ROUND OVER")
    times, top, height = (4, 18, 54) if canvas.tall else (2, 2, 32)
    width = 6 * 14 + 12
    left = (canvas.width - width) // 2
    canvas.card(left, top, width, height, YELLOW)
    canvas.card(left + 2, top + 2, width - 4, height - 4, TABLE)
    if stoppers:
        canvas.enlarge(canvas.symbols, stoppers[0], top + 2 + times, BACK, times)
    y = top + height - 10 - times if stoppers else top + height // 2 - 4
    canvas.write(call, canvas.width // 2 - 3 * len(call), y - 2, WHITE)
    canvas.show()
