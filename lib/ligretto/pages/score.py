"""The end of a round: who stopped it, what each player gained, and how far they are from 99."""

from __future__ import annotations

from ligretto import keys
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.menus.seats import comings_and_goings, ranking, ready_count, seat_name
from ligretto.pages.standing import Standing
from ligretto_core.match import WON
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.prompts import Prompts

_LAST_SCORE_MS = 1500  # before a bot that plays this seat turns to the winner


class Score(Page):
    ticks_ms = 500
    leads_to = "questions winner"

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
        seats, ours = ranking(self), self.table.player.seat
        if ours not in seats[: 4 if self.surface.height > 10 * self.surface.text_height else 3]:
            seats.insert(0, ours)  # or we would have to scroll to see our own score
        standings: list[Line] = [Standing(self, seat) for seat in seats]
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
            self.menus.score_seen = True
        else:
            self.table.ready()

    def back(self) -> None:
        self.menus.open("questions.Leave")

    def _ending(self) -> str:
        cards = self.table.match.round
        seat = cards.stopper()
        if seat is not None:
            return self.say("%s: Ligretto!") % seat_name(self, seat)
        dead = cards.dead() and not any(cards.can_move(seat) for seat in range(cards.seats))
        return self.say("No more moves") if dead else self.say("Ended by agreement")
