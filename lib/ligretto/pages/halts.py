"""When play stands still: a pause, or missing devices."""

from __future__ import annotations

from ligretto import keys
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.menus.seats import (
    comings_and_goings,
    handicap_lines,
    ready_count,
    seat_line,
    seat_name,
)
from ligretto_core import moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.prompts import Prompts


class Pause(Page):
    ticks_ms = 500
    leads_to = "questions"

    def heading(self) -> tuple[str, str]:
        return (self.say("Paused"), "")

    def lines(self) -> list[Line]:
        say, match = self.say, self.table.match
        agreed = ready_count(self) if match.ready else ""
        lines = [
            Line(
                say("Play on"),
                seat_name(self, match.paused_by),
                self.back,
                about="Everyone goes on",
            ),
            Line(
                say("End the round"), agreed, self._agree_to_end, about="If all agree, it is scored"
            ),
            self.switch(say("Sound"), "sound", about="Beeps and tunes"),
            Line(
                say("Leave the table"),
                action=lambda: self.menus.open("questions.Leave"),
                about="A bot takes your seat",
            ),
        ]
        lines[1:1] = self.amid(comings_and_goings(self))
        for number, seat in enumerate(match.seats):
            lines += [seat_line(self, number, seat.total)] + handicap_lines(self, number)
        return lines

    def press(self, key: str) -> None:
        super().press(keys.B if key == keys.MENU else key)

    def back(self) -> None:
        self.table.player.request(moves.RESUME, 0, self.menus.now)

    def _agree_to_end(self) -> None:
        match = self.table.match
        if len(match.members) - bin(match.away).count("1") == 1:  # nobody else has to agree
            self.menus.open("questions.EndRound")
            return
        self.table.ready(not self.table.copy.wish)


class Waiting(Page):
    """Too few devices hear each other to go on."""

    ticks_ms = 500

    def heading(self) -> tuple[str, str]:
        return (self.say("Waiting for"), "")

    def lines(self) -> list[Line]:
        say, table = self.say, self.table
        lines, silent, now = [], False, self.menus.now
        for member, peer in enumerate(table.copy.peers):
            if not peer.present:
                elsewhere = table.roles.finder(now).elsewhere(peer.serial, now)
                why = say("left") if peer.left else say("elsewhere") if elsewhere else ""
                lines.append(seat_line(self, table.match.seat_of(member), why))
                silent |= not why
        wired = table.post.link.name in ("uart", "usb")
        cause = say("Check wires, power") if wired else say("Out of reach or off")
        lines += self.trouble(cause if silent else "")
        lines += self.prose(say("Nothing is lost"))
        # The cursor starts on neither, so that a stray press can't split the table.
        return lines + [
            Line(say("Go on with bots"), action=lambda: self.menus.open("questions.GoOn")),
            Line(say("Leave the table"), action=lambda: self.menus.open("questions.Leave")),
        ]

    def settle(self, lines: list[Line]) -> None:
        self.at = min(max(self.at, 0), len(lines) - 1)

    def footer(self) -> Prompts:
        say, election = self.say, self.table.roles.election
        if election and election.going_on:
            return (("", say("One moment...")),)
        if self.listing()[self.at].choosable:
            return ((keys.A, say("choose")),)
        return ((keys.DOWN if self.sideways else keys.RIGHT, say("stop waiting")),)
