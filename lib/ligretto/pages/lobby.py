"""Waiting at a table: who is here, and who else will play."""

from __future__ import annotations

from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.menus.seats import handicap_lines, ready_count, seat_line
from ligretto.pages.seeking import Seated
from ligretto.screen import signs
from ligretto_core.levels import LEVELS, PERSON
from ligretto_core.rules import SEATS_MAX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.prompts import Prompts

_FIRST_BOTS = 3  # against one, a round is mostly flipping


class Lobby(Seated):
    leads_to = "house_rules"

    def heading(self) -> tuple[str, str]:
        name = self.say("Ladder") if "level" in self.choices.set_aside else super().heading()[0]
        return (name, self.say("%d seated") % len(self.table.match.seats))

    def lines(self) -> list[Line]:
        say, table, choices, now = self.say, self.table, self.choices, self.menus.now
        match = table.match
        waiting = table.copy.willing() or self.handheld.settings.seats
        start = Line(
            say("Waiting...") if waiting else say("Start"),
            ready_count(self) if len(match.members) > 1 else "",
            self._start,
            about="Three bots will join" if len(match.seats) == 1 else "Say that you are ready",
        )
        options = [
            Line(say("Bots"), choices.bots, change=self._change_bots, about="How many you bring"),
            Line(
                say("Bot level"),
                say(LEVELS[choices.level - 1]),
                change=self._change_level,
                about="How quick they are",
            ),
            Line(
                say("Rules"),
                action=lambda: self.menus.open("house_rules.HouseRules"),
                about="Rounds, and a head start",
            ),
        ]
        news, seats = self.troubles(), []
        if table.roles.finder(now).match_nearby(now):
            news += self.prose(say("A match is on. Wait for it, or start your own."))
        for number, seat in enumerate(match.seats):
            state = signs.TICK + say("ready") if match.ready >> seat.owner & 1 else ""
            if seat.level != PERSON:
                state = say(LEVELS[seat.level - 1])
            seats += [seat_line(self, number, state)] + handicap_lines(self, number)
        if self.surface.height < 10 * self.surface.text_height:  # who is here matters more
            return [start] + self.amid(news + seats) + options
        return [start] + self.amid(news) + options + seats

    def footer(self) -> Prompts:
        return Page.footer(self)

    def _start(self) -> None:
        if len(self.table.match.seats) == 1 and not self.handheld.settings.seats:
            self.choices.try_out("bots", _FIRST_BOTS)
        self.table.ready(not self.table.copy.wish)

    def _change_bots(self, step: int) -> None:
        others = len(self.table.match.seats) - sum(
            [
                seat.level != PERSON and seat.owner == self.table.player.me
                for seat in self.table.match.seats
            ]
        )
        self.choose("bots", (self.choices.bots + step) % (SEATS_MAX + 1 - others))

    def _change_level(self, step: int) -> None:
        self.choose("level", (self.choices.level - 1 + step) % len(LEVELS) + 1)
