"""Finding a table, and waiting at it: who is here, and who else will play."""

from __future__ import annotations

from ligretto import keys
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.menus.seats import handicap_lines, ready_count, seat_line
from ligretto.screen import signs
from ligretto.settings import TABLES
from ligretto_core import moves
from ligretto_core.levels import LEVELS, PERSON
from ligretto_core.rules import SEATS_MAX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.trail import Trail
    from ligretto.screen.plates import Prompts

_FIRST_BOTS = 3  # against one, a round is mostly flipping


class Seeking(Page):
    ticks_ms = 500

    def heading(self) -> tuple[str, str]:
        return (self.say(TABLES[self.choices.table]), "")

    def lines(self) -> list[Line]:
        if self.table.roles.finder(self.menus.now).full:
            text = self.say("This table is full. Go back and pick another.")
        else:
            text = self.say("Looking for other players...")
        return self.troubles() + self.prose(text)

    def footer(self) -> Prompts:
        return ((keys.B, self.say("back")),)

    def back(self) -> None:
        self.table.leave(self.menus.now)

    def troubles(self) -> list[Line]:
        lines = self.trouble()
        if self.other_version():
            lines += self.warning(self.say("A device here has another version. Update both."))
        return lines


class Lobby(Seeking):
    leads_to = "house_rules"

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        table, choices = self.table, self.choices
        if table.roles.referee and len(table.match.members) == 1:  # a new table: our last options
            table.player.request(moves.SET_VARIANT, choices.variant, self.menus.now)
            table.player.request(moves.SET_LIMIT, choices.limit, self.menus.now)

    def tick(self) -> None:
        keep_house_rules(self)
        if len(self.table.match.seats) == 1 and not self.choices.bots:
            self.table.ready(False)  # the others have gone, so there is nobody to wait for

    def heading(self) -> tuple[str, str]:
        return (super().heading()[0], self.say("%d seated") % len(self.table.match.seats))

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
        if self.surface.height < 8 * self.surface.text_height:  # who is here matters more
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


def keep_house_rules(page: Page) -> None:
    """Whoever set them, they are ours too when we next open a table."""
    match, choices = page.table.match, page.choices
    if choices.variant != match.variant:
        page.choose("variant", match.variant)
    if choices.limit != match.limit and not page.table.player.pending.size:
        page.choose("limit", match.limit)
