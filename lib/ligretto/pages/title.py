"""The first screen."""

from __future__ import annotations

from ligretto import art, setup
from ligretto.canvas import RED
from ligretto.pages.page import Line, Page
from ligretto.play.painter import paint_card
from ligretto.settings import TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.canvas import Canvas
    from ligretto.pages.menus import Menus


class Title(Page):
    def __init__(self, menus: Menus) -> None:
        super().__init__(menus)
        self.art_rows = 5 if self.app.canvas.tall else 2

    def paint(self, canvas: Canvas) -> None:
        [letters] = art.load("pages/art.txt", "logo")
        gap = 4 if canvas.tall else 1
        x = (canvas.width - sum(letter.width + gap for letter in letters) + gap) // 2
        for at, letter in enumerate(letters):
            canvas.stamp(letter, x, 5 + at % 2 * 2, RED + at % 4)
            x += letter.width + gap
        if canvas.tall:
            for at, card in enumerate((0, 11, 22, 33, 4)):
                paint_card(
                    canvas, canvas.width // 2 - 48 + 20 * at, 24 + abs(at - 2) * 3, 16, 26, card
                )
        else:
            paint_card(canvas, 3, 3, 16, 16, 0)
            paint_card(canvas, canvas.width - 19, 3, 16, 16, 39)

    def lines(self) -> list[Line]:
        table_name = TABLES[self.app.choices.table]
        return [
            Line(self.say("Play"), action=self._play),
            Line(self.say("Table"), table_name, self._next_table),
            Line(self.say("Learn to play"), action=lambda: self.menus.open("tutorial.Tutorial")),
            Line(self.say("Settings"), action=lambda: self.menus.open("options.Options")),
        ]

    def footer(self) -> str:
        return self.say("Press A to play") if self.at == 0 else self.say("Press A to choose")

    def _play(self) -> None:
        if setup.needs_band(self.app):
            self.menus.open("options.Band")
            return
        self.table.finder.wants_seat = True
        self.table.finder.listening_since = self.app.now

    def _next_table(self) -> None:
        choices = self.app.choices
        self.table.name = choices.table = (choices.table + 1) % len(TABLES)
        self.table.link.tune(choices.table)
        self.table.other_version = 0
        self.menus.remember()
