"""The first page."""

from __future__ import annotations

from ligretto.pages.ladder import Ladder
from ligretto.pages.menu import Line, Menu, Page
from ligretto.pages.options import Band, Greeting, Options
from ligretto.scenes import TUTORIAL
from ligretto.settings import TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.scenes import Prompts


class Home(Menu):
    def first_page(self) -> type[Page]:
        handheld = self.handheld
        known = handheld.choices.greeted or handheld.choices.name or handheld.settings.seats
        return Title if known else Greeting


class Title(Page):
    def heading(self) -> tuple[str, str]:
        return ("Ligretto", "")

    def picture(self) -> tuple[str]:
        return ("logo",)

    def lines(self) -> list[Line]:
        say, name = self.say, self.say(TABLES[self.choices.table])
        table = Line(say("Table"), name, change=self._next_table, about="Friends pick the same")
        return [
            Line(say("Play"), action=self.confirm, about="With friends or bots"),
            Line(say("Learn to play"), action=self._learn, about="It takes two minutes"),
            Line(say("Ladder"), action=self.opens(Ladder), about="Ten bots to beat"),
            self.unless_fixed("table", table),
            Line(say("Settings"), action=self.opens(Options), about="Name, language, sound"),
        ]

    def prompts(self) -> Prompts:
        return ()

    def opened(self) -> None:
        self.choices.put_back()
        if self.handheld.settings.seats and self.choices.needs_band():
            self.menu.open_page(Band)  # nobody will press Play at an unattended table

    def confirm(self) -> None:
        if self.choices.needs_band():
            self.menu.open_page(Band)
        else:
            # A saved match may have left us at another table.
            self.table.tune(self.table.link, self.choices.table)
            self.table.seek()

    def _learn(self) -> None:
        self.menu.make_way_for(TUTORIAL)

    def _next_table(self, step: int) -> None:
        self.handheld.choose("table", (self.choices.table + step) % len(TABLES))
