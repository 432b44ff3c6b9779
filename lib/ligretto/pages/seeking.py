"""Finding a table, and bringing our rules to it."""

from __future__ import annotations

from ligretto import keys
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.settings import TABLES
from ligretto_core import moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.trail import Trail
    from ligretto.screen.prompts import Prompts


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


class Seated(Seeking):
    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        table, choices = self.table, self.choices
        if table.roles.referee and len(table.match.members) == 1:  # a new table: our last options
            table.player.request(moves.SET_VARIANT, choices.variant, self.menus.now)
            table.player.request(moves.SET_LIMIT, choices.limit, self.menus.now)

    def tick(self) -> None:
        # Whoever set the rules, they are ours too when we next open a table.
        match, choices = self.table.match, self.choices
        if choices.variant != match.variant:
            self.choose("variant", match.variant)
        if choices.limit != match.limit and not self.table.player.pending.size:
            (choices.try_out if "level" in choices.set_aside else self.choose)("limit", match.limit)
        if len(self.table.match.seats) == 1 and not self.choices.bots:
            self.table.ready(False)  # the others have gone, so there is nobody to wait for
