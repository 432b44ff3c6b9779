"""The line above our cards, which says what has just happened.

A notice is one small int until it is painted: its kind, a seat, and a number.
"""

from __future__ import annotations

from ligretto import keys
from ligretto.screen import art, signs
from ligretto.screen.plates import plate, prompt, prompts_width
from ligretto_core.ticks import later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld
    from ligretto.play.layout import Layout
    from ligretto.screen.plates import Prompts

# The first three are prompts for keys. The rest are in the order of their words.
IDLE = 0
GET_READY = 1
ADVICE = 2
WENT_ON = 3
JAM = 4
NO_MOVES = 5
LINK_LOST = 6
MISFIT = 7
NOTHING_IN_HAND = 8
PILE_DONE = 9
JUST_TAKEN = 10
TOO_LATE = 11
LAST_CARDS = 12

_SHOWN_MS = 1800


def notice(kind: int, seat: int, number: int) -> int:
    return kind | seat << 4 | number << 8


class Notices:
    def __init__(self, handheld: Handheld, layout: Layout, names: list[str]) -> None:
        self._surface, self._layout, self._names = handheld.surface, layout, names
        # The language file leaves memory with the menus, so the round's words are fetched now.
        say, legend = handheld.translator(), handheld.kit.legend
        flip = (legend(keys.B), say("flip"))
        self._prompts: list[Prompts] = [
            ((flip[0], ""),) if layout.shared else (flip,),
            ((legend(keys.A), say("play")), flip),
            (),
        ]
        self._words = (
            say("They went on with bots"),
            say("Jam! Hands are shifted"),
            say("No more moves"),
            signs.WARNING + say("Link lost..."),
            signs.WARNING + say("That doesn't fit"),
            say("Nothing in hand fits"),
            signs.STAR + say("A pile is finished!"),
            say("Too late!"),
            say("Too late! %s %d ms"),
            say("%s: %d left!"),
        )
        self.shown = -1
        self.text = ""  # in words
        self.event = 0  # what is shown for a while, when nothing more urgent is
        self._coming = self._due_at = 0

    def post(self, event: int, now: int, after_ms: int = 0) -> None:
        self._coming, self._due_at = event, later(now, after_ms)

    def advise(self, prompts: Prompts) -> None:
        self._prompts[ADVICE], self.shown = prompts, -1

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
        surface.fill(x, y, width, layout.line_height, art.GROUND)
        if wanted > ADVICE:
            plate(surface, x, y, width - surface.gap, layout.line_height)

    def paint(self, wanted: int) -> None:
        surface, layout, kind = self._surface, self._layout, wanted & 15
        x, y, right = layout.notice_x, layout.notice_y, surface.width - 2 * surface.gap - 1
        self.shown = wanted
        if kind <= ADVICE:
            prompts = self._prompts[kind]
            self.text = " ".join([" ".join(each) for each in prompts]).strip()
            prompt(
                surface,
                prompts,
                max(x, right - prompts_width(surface, prompts)),
                y,
                layout.line_height,
            )
            return
        text, seat = self._words[kind - WENT_ON], wanted >> 4 & 15
        if kind >= TOO_LATE:
            name = self._names[seat]
            room = right - x - 1 - surface.measure(text % (signs.SYMBOLS[seat], wanted >> 8))
            while name and surface.measure(name) > room:
                name = name[:-1] if len(name) > 3 else ""
            text %= (signs.SYMBOLS[seat] + name, wanted >> 8)
        self.text = text
        x += max(1, (right - x - surface.measure(text)) // 2)
        surface.write(text, x, y + surface.edge - 1, art.TEXT, right)
