"""The end of a round: who stopped it, what each player gained, and how far they are from 99."""

from __future__ import annotations

from ligretto import keys
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.menus.seats import comings_and_goings, ranking, ready_count, seat_name
from ligretto.screen import art, signs
from ligretto.screen.plates import plate
from ligretto_core.match import WON
from ligretto_core.rules import TARGET
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.plates import Prompts
    from ligretto.screen.surface import Surface

_LAST_SCORE_MS = 1500  # before a bot that plays this seat turns to the winner


class Standing(Line):
    """A name, cards in the centre and in the stack, the round's points, the total, and a bar."""

    def __init__(self, page: Page, seat: int) -> None:
        match = page.table.match
        cards, self._seat, self._total = match.round, seat, match.seats[seat].total
        self.ours = seat == page.table.player.seat
        self._counts = (
            signs.IN_CENTRE + str(cards.in_centre(seat)),
            signs.IN_STACK + str(cards.in_stack(seat)),
        )
        self._points = "%+d" % cards.score(seat)
        super().__init__(
            seat_name(page, seat), " ".join(self._counts + (self._points, str(self._total)))
        )

    def height(self, surface: Surface) -> int:
        return max(super().height(surface), min(surface.height // 6, 5 * surface.text_height // 2))

    def paint(self, surface: Surface, x: int, y: int, width: int) -> None:
        height, edge, letter = self.height(surface) - surface.gap, surface.edge, surface.text_height
        plate(surface, x, y, width, height)
        surface.fill(x, y + height, width, surface.gap, art.GROUND)
        thick = max(1, (height - letter) // 4)
        top, left = y + max(edge, (height - letter - thick) // 3), x + surface.radius + edge
        surface.write(self.text, left, top, art.TEXT, x + width * 38 // 100)
        surface.write(self._counts[0], x + width * 38 // 100, top)
        surface.write(self._counts[1], x + width * 52 // 100, top)
        font = art.LOSSES if self._points[0] == "-" else art.GAINS
        end, baseline = (
            x + width * 80 // 100,
            letter * 4 // 5 + (letter > 12) - surface.heights[font],
        )
        surface.write(self._points, end - surface.measure(self._points, font), top + baseline, font)
        total = str(self._total)
        right = x + width - surface.radius - edge + 1 - surface.measure(total, art.DIGITS)
        surface.write(total, right, y + (height - surface.heights[art.DIGITS]) // 2, art.DIGITS)
        top = min(top + letter + thick // 2, y + height - edge - thick)
        surface.fill(left, top, end - left, thick, art.GROUND)
        done = (end - left) * min(self._total, TARGET) // TARGET
        surface.fill(left, top, done, thick, art.PLAYERS + self._seat % art.PLAYER_COLOURS)


class Score(Page):
    ticks_ms = 500
    leads_to = "halts winner"

    def tick(self) -> None:
        seen = age(self.menus.now, self.opened_at) > _LAST_SCORE_MS
        if self.table.bots.autoplay and self.table.match.phase == WON and seen:
            self.confirm()

    def heading(self) -> tuple[str, str]:
        number, limit = self.table.match.round_number, self.table.match.round_limit()
        if limit:
            return (self.say("Round %d of %d") % (number, limit), "")
        return (self.say("Round %d") % number, self.say("first to 99"))

    def lines(self) -> list[Line]:
        standings: list[Line] = [Standing(self, seat) for seat in ranking(self)]
        return [Line(self._ending())] + comings_and_goings(self) + standings

    def footer(self) -> Prompts:
        if self.table.match.phase == WON:
            return ((keys.A, self.say("see who won")),)
        if self.table.copy.wish:
            return (("", self.say("Waiting...") + " " + ready_count(self)),)
        return ((keys.A, self.say("next round")),)

    def press(self, key: str) -> None:
        super().press(keys.B if key == keys.MENU else key)

    def confirm(self) -> None:
        if self.table.match.phase == WON:
            self.menus.open("winner.Winner")
        else:
            self.table.ready()

    def back(self) -> None:
        self.menus.open("halts.Leave")

    def _ending(self) -> str:
        cards = self.table.match.round
        seat = cards.stopper()
        if seat is not None:
            return self.say("%s was first") % seat_name(self, seat)
        dead = cards.dead() and not any(cards.can_move(seat) for seat in range(cards.seats))
        return self.say("No more moves") if dead else self.say("Ended by agreement")
