"""Finding a table, and waiting at it: who is here, and how we will play."""

from __future__ import annotations

from ligretto.menus.page import Line, Page
from ligretto.menus.seats import handicap_lines, level_name, ready_count, seat_line
from ligretto.screen.canvas import RED, YELLOW
from ligretto.settings import TABLES
from ligretto_core import moves
from ligretto_core.levels import LEVELS, PERSON
from ligretto_core.match import USUAL_LIMIT
from ligretto_core.profile import STACK_MIN
from ligretto_core.rules import SEATS_MAX, STACK_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.page import Trail

_LIMITS = (USUAL_LIMIT, 1, 3, 5, 10, 0)


class Seeking(Page):
    ticks_ms = 500

    def heading(self) -> Line:
        return Line(self.say("Table") + " " + TABLES[self.choices.table])

    def lines(self) -> list[Line]:
        if self.table.roles.finder(self.menus.now).full:
            text = self.say("This table is full. Go back and pick another.")
        else:
            text = self.say("Looking for other players...")
        return self.troubles() + self.prose(text)

    def footer(self) -> str:
        return self.say("B back")

    def back(self) -> None:
        self.table.leave(self.menus.now)

    def troubles(self) -> list[Line]:
        lines = self.trouble()
        if self.other_version():
            lines += self.prose(self.say("A device here has another version. Update both."), RED)
        return lines


class Lobby(Seeking):
    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        table, choices = self.table, self.choices
        if table.roles.referee and len(table.match.members) == 1:  # a new table: our last options
            table.player.request(moves.SET_VARIANT, choices.variant, self.menus.now)
            table.player.request(moves.SET_LIMIT, choices.limit, self.menus.now)

    def tick(self) -> None:
        match, choices = self.table.match, self.choices
        if (choices.variant, choices.limit) != (match.variant, match.limit):
            choices.variant, choices.limit = match.variant, match.limit
            self.menus.remember()
        if len(match.seats) == 1 and not choices.bots:
            self.table.ready(False)  # the others have gone, so there is nobody to wait for

    def heading(self) -> Line:
        seats = len(self.table.match.seats)
        return Line(TABLES[self.choices.table], self.say("%d seated") % seats)

    def lines(self) -> list[Line]:
        say, table, choices = self.say, self.table, self.choices
        match = table.match
        waiting = table.copy.willing() or self.handheld.settings.seats
        start = say("Waiting...") if waiting else say("Start")
        limit = match.round_limit() or say("to 99")
        lines = [
            Line(start, ready_count(self) if len(match.members) > 1 else "", self._start),
            Line(say("Bots"), choices.bots, self._more_bots),
            Line(say("Bot level"), level_name(self, choices.level), self._next_level),
            Line(say("Variant"), self.on_or_off(match.variant), self._switch_variant),
            Line(say("Rounds"), limit, self._next_limit),
            Line(say("My stack"), choices.stack_size, self._shorter_stack),
            Line(say("My hints"), self.on_or_off(choices.hints), self._switch_hints),
        ]
        seats = []
        for number, seat in enumerate(match.seats):
            state = say("ready") if match.ready >> seat.owner & 1 else ""
            if seat.level != PERSON:
                state = level_name(self, seat.level)
            seats += [seat_line(self, number, state)] + handicap_lines(self, number)
        if table.roles.finder(self.menus.now).match_nearby(self.menus.now):
            seats[:0] = self.prose(say("A match is on. Wait for it, or start your own."), YELLOW)
        return lines[:1] + self.amid(self.troubles() + seats) + lines[1:]

    def footer(self) -> str:
        return self.say("A choose  B back")

    def _start(self) -> None:
        if len(self.table.match.seats) == 1 and not self.handheld.settings.seats:
            self.choices.bots = 1  # it takes two to race
        self.table.ready(not self.table.copy.wish)

    def _more_bots(self) -> None:
        choices = self.choices
        full = len(self.table.match.seats) == SEATS_MAX
        choices.bots = 0 if full else (choices.bots + 1) % SEATS_MAX
        self.menus.remember()

    def _next_level(self) -> None:
        self.choices.level = self.choices.level % len(LEVELS) + 1
        self.menus.remember()

    def _switch_variant(self) -> None:
        self.table.player.request(moves.SET_VARIANT, not self.table.match.variant, self.menus.now)

    def _next_limit(self) -> None:
        match = self.table.match
        at = _LIMITS.index(match.limit) if match.limit in _LIMITS else 0
        self.table.player.request(moves.SET_LIMIT, _LIMITS[(at + 1) % len(_LIMITS)], self.menus.now)

    def _shorter_stack(self) -> None:
        size = self.choices.stack_size
        self.choices.stack_size = STACK_SIZE if size == STACK_MIN else size - 1
        self.menus.remember()

    def _switch_hints(self) -> None:
        self.choices.hints = not self.choices.hints
        self.menus.remember()
