"""The end of a match."""

from __future__ import annotations

from ligretto import keys
from ligretto.cheering.stage import Stage
from ligretto.languages.names import rung_rival
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.menus.seats import ranking, ready_count, seat_line, seat_name
from ligretto.screen import art, signs
from ligretto.screen.prompts import font_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.menus.trail import Trail
    from ligretto.screen.prompts import Prompts

_FANFARE = (0xFF00FF, 523, 130, 659, 130, 784, 130, 1047, 260, 784, 130, 1047, 520)
_APPLAUSE = (0x0040FF, 659, 200, 587, 200, 523, 420)


class Winner(Page):
    deaf_ms = 1500

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        surface, seat = self.surface, self.table.player.seat
        self._winners = self.table.match.winners()
        self._ours = seat in self._winners
        self._stage = Stage(surface, seat if self._ours else self._winners[0], self._ours)
        self.art_height = surface.heights[art.RAYS]
        self._verdict_on_top = surface.height >= 200
        self.art_height += (
            surface.heights[art.HEADING] + 2 * surface.gap
        ) * self._verdict_on_top + 1
        self.handheld.cues.give(_FANFARE if self._ours else _APPLAUSE, self.menus.now)

    def heading(self) -> tuple[str, str]:
        return (self.say("You win!") if self._ours else self.say("Well played!"), "")

    def paint(self) -> Iterator[None]:
        surface, verdict = self.surface, self.heading()[0]
        self._strokes = self._stage.with_cups()
        if self._verdict_on_top:
            font = font_for(surface, verdict, art.HEADING)
            x = (surface.width - surface.measure(verdict, font)) // 2
            surface.write(verdict, x, surface.heights[art.RAYS] + surface.gap, font)
        yield from self._stage.medal()

    def touch_up(self) -> bool:
        for _ in self._strokes:
            return True
        return False

    def lines(self) -> list[Line]:
        say, match, choices = self.say, self.table.match, self.choices
        lines = []
        for seat in ranking(self):
            total = match.seats[seat].total
            if seat in self._winners:
                verdict = say("%s wins!") % seat_name(self, seat)
                if seat == self.table.player.seat and not self._verdict_on_top:
                    verdict = signs.symbol(seat) + say("You win!")
                lines.append(Line(verdict, signs.STAR + str(total)))
            else:
                lines.append(seat_line(self, seat, total))
        if self._ours and choices.climbed_in == match.identity:
            rival = rung_rival(choices.rung - 1)
            if rival in [seat_name(self, seat)[1:] for seat in range(len(match.seats))]:
                lines.insert(1, Line(signs.TICK + say("You beat %s!") % rival))
            else:
                lines.append(Line(signs.TICK + say("Ladder"), say("%d beaten") % choices.rung))
        return lines + [Line(say("Your wins"), choices.wins)]

    def footer(self) -> Prompts:
        if self.table.copy.wish:
            return (("", self.say("Waiting...") + " " + ready_count(self)),)
        climbed = self.choices.climbed_in == self.table.match.identity
        next_rung = climbed and "level" in self.choices.set_aside
        again = self.say("next bot") if next_rung else self.say("rematch")
        return ((keys.A, again), (keys.B, self.say("leave")))

    def confirm(self) -> None:
        self.table.ready()

    def back(self) -> None:
        self.menus.leave()
