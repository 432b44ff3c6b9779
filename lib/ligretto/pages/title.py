"""The first screen."""

from __future__ import annotations

from ligretto.menus.page import Line, Page
from ligretto.scene import TUTORIAL
from ligretto.screen.canvas import RED
from ligretto.settings import TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.page import Trail
    from ligretto.screen.canvas import Canvas


class Title(Page):
    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self.art_rows = 5 if self.handheld.canvas.tall else 2
        self._starting = False

    def paint(self, canvas: Canvas) -> None:
        logo = canvas.picture("logo")
        gap = 4 if canvas.tall else 1
        x = (canvas.width - 65 - 7 * gap) // 2
        for at in range(8):
            narrow = 3 * (at == 1)  # the I
            canvas.stamp(logo, at, x - narrow, 5 + at % 2 * 2, RED + at % 4)
            x += 9 - 2 * narrow + gap
        if canvas.tall:
            for at, card in enumerate((0, 11, 22, 33, 4)):
                canvas.face(card, canvas.width // 2 - 48 + 20 * at, 24 + abs(at - 2) * 3, 16)
        else:
            canvas.face(0, 3, 3, 16)
            canvas.face(39, canvas.width - 19, 3, 16)

    def lines(self) -> list[Line]:
        table_name = TABLES[self.choices.table]
        return [
            Line(self.say("Play"), action=self._play),
            Line(self.say("Table"), table_name, self._next_table),
            Line(self.say("Learn to play"), action=lambda: self.menus.make_way(TUTORIAL)),
            Line(self.say("Settings"), action=lambda: self.menus.open("options.Options")),
        ]

    def tick(self) -> None:
        if self._starting and self.handheld.ready:
            self._starting = False
            self.table.seek()

    def footer(self) -> str:
        if self._starting:
            return self.say("One moment...")
        return self.say("Press A to play") if self.at == 0 else self.say("Press A to choose")

    def _play(self) -> None:
        if self.choices.needs_band():
            self.menus.open("options.Band")
        else:
            self._starting, self.ticks_ms = True, 50
            self.tick()

    def _next_table(self) -> None:
        choices = self.choices
        choices.table = (choices.table + 1) % len(TABLES)
        if self.handheld.ready:
            self.table.post.tune(self.table.post.link, choices.table)
        self.menus.remember()
