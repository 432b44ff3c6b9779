"""The line above our cards, which says what has just happened.

A notice is one small int until it is painted: its kind, a seat, and a number.
"""

from __future__ import annotations

from ligretto.screen import art
from ligretto.screen.plates import plate, shortened
from ligretto.staging.words import ADVICE, GET_READY, IDLE, TOO_LATE, WENT_ON
from ligretto_core.ticks import later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld
    from ligretto.screen.prompts import Strokes
    from ligretto.staging.layout import Layout

_SHOWN_MS = 1800


def notice(kind: int, seat: int, number: int) -> int:
    return kind | seat << 4 | number << 8


class Notices:
    def __init__(self, handheld: Handheld, layout: Layout, names: list[str]) -> None:
        from ligretto.staging.words import texts, usual_prompts

        self._surface, self._layout, self._names = handheld.surface, layout, names
        self._texts, self._prompts = texts(handheld), usual_prompts(handheld, layout)
        self.shown = -1
        self.text = ""  # in words, unless it is a prompt
        self.event = 0  # what is shown for a while, when nothing more urgent is
        self._coming = self._due_at = 0

    def post(self, event: int, now: int, after_ms: int = 0) -> None:
        self._coming, self._due_at = event, later(now, after_ms)

    def advise(self, prompt: Strokes) -> None:
        self._prompts[ADVICE], self.shown = prompt, -1

    def idle(self) -> int:
        return ADVICE if self._prompts[ADVICE] else IDLE

    def step(self, now: int) -> bool:
        """True when an event has come or gone."""
        if not (self._coming or self.event) or since(now, self._due_at) < 0:
            return False
        self.event, self._coming, self._due_at = self._coming, 0, later(now, _SHOWN_MS)
        return True

    def rub_out(self, wanted: int) -> None:
        surface, layout = self._surface, self._layout
        x, y, width = layout.notice_x, layout.notice_y, surface.width - layout.notice_x
        if wanted > ADVICE:
            plate(surface, x, y, width - surface.gap, layout.line_height)
        else:
            surface.fill(x, y, width, layout.line_height, art.GROUND)

    def paint(self, wanted: int) -> None:
        surface, layout, kind = self._surface, self._layout, wanted & 15
        self.shown, self.text = wanted, ""
        if kind == IDLE:  # the countdown is over, and the next one has a screen of its own
            self._prompts[GET_READY] = ()
        if kind <= ADVICE:
            for stroke in self._prompts[kind]:
                surface.write(*stroke)
            return
        text, right = self._texts.split("\n")[kind - WENT_ON], surface.width - 2 * surface.gap - 1
        room = right - layout.notice_x - 1
        if kind >= TOO_LATE:
            spare = room - surface.measure(text % ("", wanted >> 8))
            text %= (shortened(surface, self._names[wanted >> 4 & 15], spare), wanted >> 8)
        self.text, x = text, layout.notice_x + 1 + max(0, room - surface.measure(text)) // 2
        surface.write(text, x, layout.notice_y + surface.edge - 1, art.TEXT, right)
