"""The bots that are there to be beaten, one after another, and the player's best times."""

from __future__ import annotations

from ligretto import keys
from ligretto.cheering.achievements import challenge
from ligretto.choices import RUNGS
from ligretto.languages.names import rung_rival, seconds
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.screen import signs
from ligretto_core.levels import LEVELS
from ligretto_core.profile import STACK_MIN
from ligretto_core.rules import STACK_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.trail import Trail
    from ligretto.screen.prompts import Prompts


class Ladder(Page):
    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self.at = min(self.choices.rung, RUNGS - 1) + 1

    def heading(self) -> tuple[str, str]:
        return (self.say("Ladder"), self.say("%d beaten") % self.choices.rung)

    def lines(self) -> list[Line]:
        times = Line(
            signs.STAR + self.say("Best times"),
            action=lambda: self.menus.open("ladder.Times"),
            about="For each size of stack",
        )
        return [times] + [self._rung(rung) for rung in range(RUNGS)]

    def _rung(self, rung: int) -> Line:
        def play() -> None:
            challenge(self.choices, rung)
            self.back()
            self.menus.pages[0].confirm()

        name, level, reached = rung_rival(rung), self.say(LEVELS[rung // 2]), self.choices.rung
        if rung > reached:
            return Line(signs.LOCK + name, level)
        if rung < reached:
            return Line(signs.TICK + name, level, play, about="Beaten. Play again?")
        return Line(signs.RIGHT + " " + name, level, play, about="Win a match of 3 rounds")


class Times(Page):
    def heading(self) -> tuple[str, str]:
        choices = self.choices
        return (self.say("Best times"), self.say("wins %d/%d") % (choices.wins, choices.matches))

    def lines(self) -> list[Line]:
        lines = []
        for size in range(STACK_SIZE, STACK_MIN - 1, -1):
            ms = self.choices.best_with(size)
            lines.append(
                Line(self.say("Stack of %d") % size, signs.STAR + seconds(ms) if ms else "-")
            )
        return lines

    def footer(self) -> Prompts:
        return ((keys.B, self.say("back")),)
