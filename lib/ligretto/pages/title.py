"""The first screen."""

from __future__ import annotations

from ligretto import keys
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.scene import TUTORIAL
from ligretto.screen import art
from ligretto.screen.plates import face
from ligretto.settings import TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.menus.trail import Trail
    from ligretto.screen.prompts import Prompts

_FAN = (0, 11, 22, 33, 4)


class Title(Page):
    leads_to = "options ladder lobby"

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        surface = self.surface
        self._logo_y = 3 * surface.gap + 1
        self._cards_y = self.art_height = 2 * self._logo_y + surface.heights[art.LOGO] - surface.gap
        if surface.height > 10 * surface.text_height:
            self.art_height += surface.heights[art.FACES] + 3 * surface.gap + 1
        self._starting = False
        self.choices.put_back()

    def heading(self) -> tuple[str, str]:
        return ("Ligretto", "")

    def paint(self) -> Iterator[None]:
        surface = self.surface
        surface.put(art.LOGO, 0, (surface.width - surface.widths[art.LOGO]) // 2, self._logo_y)
        pitch = surface.widths[art.FACES] + 2 * surface.edge
        for at, card in enumerate(_FAN if self.art_height > self._cards_y else ()):
            x = (surface.width + 2 * surface.edge + (2 * at - len(_FAN)) * pitch) // 2
            face(
                surface,
                card,
                x,
                self._cards_y + abs(at - 2) ** 2 * surface.gap * 3 // 4 - surface.gap,
            )
        yield

    def lines(self) -> list[Line]:
        say, menus, table = self.say, self.menus, TABLES[self.choices.table]
        return [
            Line(say("Play"), action=self.confirm, about="With friends or bots"),
            Line(
                say("Learn to play"),
                action=lambda: menus.make_way(TUTORIAL),
                about="It takes two minutes",
            ),
            Line(
                say("Ladder"), action=lambda: menus.open("ladder.Ladder"), about="Ten bots to beat"
            ),
            Line(
                say("Table"), say(table), change=self._change_table, about="Friends pick the same"
            ),
            Line(
                say("Settings"),
                action=lambda: menus.open("options.Options"),
                about="Name, language, sound",
            ),
        ]

    def tick(self) -> None:
        if self._starting and self.handheld.ready:
            self._starting, self.ticks_ms = False, 0
            self.table.seek()

    def footer(self) -> Prompts:
        if self._starting:
            return (("", self.say("One moment...")),)
        return ((keys.A, self.say("choose")),)

    def confirm(self) -> None:
        if self.choices.needs_band():
            self.menus.open("options.Band")
        else:
            self._starting, self.ticks_ms = True, 50
            self.tick()

    def _change_table(self, step: int) -> None:
        self.choose("table", (self.choices.table + step) % len(TABLES))
        if self.handheld.ready:
            self.table.post.tune(self.table.post.link, self.choices.table)
