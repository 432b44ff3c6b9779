"""The bots that are there to be beaten, one after another, and the player's best times."""

from __future__ import annotations

from ligretto import signs
from ligretto.choices import RUNGS
from ligretto.languages.names import rung_rival, seconds
from ligretto.pages.menu import Line, Page
from ligretto_core.match import STACK_MIN
from ligretto_core.opponents import LEVELS
from ligretto_core.rules import STACK_SIZE


class Ladder(Page):
    def heading(self) -> tuple[str, str]:
        return (self.say("Ladder"), self.say("%d beaten") % self.choices.rung)

    def lines(self) -> list[Line]:
        text = signs.STAR + self.say("Best times")
        times = Line(text, action=self.opens(Times), about="For each size of stack")
        return [times] + [self._rung(rung) for rung in range(RUNGS)]

    def opened(self) -> None:
        self.first_line = 1 + min(self.choices.rung, RUNGS - 1)

    def _rung(self, rung: int) -> Line:
        def play() -> None:
            from ligretto.results.achievements import challenge  # loaded only when it is needed

            challenge(self.choices, rung)
            self.table.seek(alone=True)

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
        lines, text = [], self.say("Stack of %d")
        for size in range(STACK_SIZE, STACK_MIN - 1, -1):
            ms = self.choices.best_with(size)
            lines.append(Line(text % size, signs.STAR + seconds(ms) if ms else "-"))
        return lines
