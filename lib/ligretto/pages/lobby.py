"""Waiting at a table: who is here, who else will play, and by what rules."""

from __future__ import annotations

from ligretto import signs
from ligretto.pages.menu import Line, Menu, Page, Paragraph
from ligretto.pages.seats import handicap_lines, ready_count, seat_line
from ligretto.settings import TABLES
from ligretto_core.match import PERSON, STACK_MIN, USUAL_LIMIT
from ligretto_core.opponents import LEVELS
from ligretto_core.rules import SEATS_MAX, STACK_SIZE

_FIRST_BOTS = 3  # against one, a round is mostly flipping
_LIMITS = (USUAL_LIMIT, 1, 3, 5, 10, 0)
_ROWS_FOR_ALL = 10  # with fewer, it matters more to see who is here than to see the choices


class Seated(Menu):
    def first_page(self) -> type[Page]:
        return Lobby


class Lobby(Page):
    ticks_ms = 500

    def heading(self) -> tuple[str, str]:
        say, choices = self.say, self.choices
        name = say("Ladder") if choices.on_the_ladder() else say(TABLES[choices.table])
        return (name, say("%d seated") % len(self.table.match.seats))

    def lines(self) -> list[Line]:
        say, table, choices, match = self.say, self.table, self.choices, self.table.match
        start = Line(
            say("Waiting...") if table.is_ready or self.handheld.settings.seats else say("Start"),
            ready_count(match) if len(match.members) > 1 else "",
            self._start,
            about="Three bots will join" if len(match.seats) == 1 else "Say that you are ready",
        )
        news = self.troubles()
        if table.match_nearby(self.menu.now):
            news.append(Paragraph(say("A match is on. Wait for it, or start your own.")))
        level = say(LEVELS[choices.level - 1])
        options = [
            Line(say("Bots"), choices.bots, change=self._change_bots, about="How many you bring"),
            Line(say("Bot level"), level, change=self._change_level, about="How quick they are"),
            Line(say("Rules"), action=self.opens(HouseRules), about="Rounds, and a head start"),
        ]
        if self.handheld.text_rows < _ROWS_FOR_ALL:
            return [start] + news + self._seats() + options
        return [start] + news + options + self._seats()

    def opened(self) -> None:
        table, now = self.table, self.menu.now
        if table.is_referee and len(table.match.members) == 1:  # a new table has our last rules
            table.player.set_variant(self.choices.variant, now)
            table.player.set_limit(self.choices.limit, now)

    def tick(self) -> None:
        # Whoever set the rules, they are ours too when we next open a table.
        match, choices = self.table.match, self.choices
        if choices.variant != match.variant:
            self.handheld.choose("variant", match.variant)
        if choices.limit != match.limit and not self.table.unjudged:
            if choices.on_the_ladder():
                choices.try_out("limit", match.limit)
            else:
                self.handheld.choose("limit", match.limit)
        if len(match.seats) == 1 and not choices.bots:
            self.table.ready(False)  # the others have gone, so there is nobody to wait for

    def back(self) -> None:
        self.table.leave(self.menu.now)

    def _seats(self) -> list[Line]:
        lines, match = [], self.table.match
        for number, seat in enumerate(match.seats):
            if seat.level != PERSON:
                state = self.say(LEVELS[seat.level - 1])
            else:
                state = signs.TICK + self.say("ready") if match.ready >> seat.owner & 1 else ""
            lines += [seat_line(self, number, state)] + handicap_lines(self, number)
        return lines

    def _start(self) -> None:
        if len(self.table.match.seats) == 1 and not self.handheld.settings.seats:
            self.choices.try_out("bots", _FIRST_BOTS)
        self.table.ready(not self.table.is_ready)

    def _change_bots(self, step: int) -> None:
        seats = self.table.match.seats
        us = seats[self.table.player.seat].owner
        taken = len([seat for seat in seats if seat.level == PERSON or seat.owner != us])
        self.handheld.choose("bots", (self.choices.bots + step) % (SEATS_MAX + 1 - taken))

    def _change_level(self, step: int) -> None:
        self.handheld.choose("level", (self.choices.level - 1 + step) % len(LEVELS) + 1)


class HouseRules(Page):
    """How this table will play, and what help this player gets."""

    def heading(self) -> tuple[str, str]:
        return (self.say("Rules"), "")

    def lines(self) -> list[Line]:
        say, match, stack = self.say, self.table.match, self.choices.stack_size
        limit, variant = match.round_limit() or say("to 99"), self.on_or_off(match.variant)
        return [
            Line(say("Rounds"), limit, change=self._change_limit, about="How long the match is"),
            Line(say("My stack"), stack, change=self._change_stack, about="A short one is easier"),
            self.switch(say("My hints"), "hints", about="Dims cards that don't fit"),
            Line(say("Variant"), variant, change=self._switch, about="Build on your own row"),
        ]

    def _change_limit(self, step: int) -> None:
        limit = self.table.match.limit
        at = _LIMITS.index(limit) + step if limit in _LIMITS else 1
        self.table.player.set_limit(_LIMITS[at % len(_LIMITS)], self.menu.now)

    def _change_stack(self, step: int) -> None:
        size = self.choices.stack_size + step - STACK_MIN
        self.handheld.choose("stack_size", STACK_MIN + size % (STACK_SIZE + 1 - STACK_MIN))

    def _switch(self, step: int) -> None:
        self.table.player.set_variant(not self.table.match.variant, self.menu.now)
