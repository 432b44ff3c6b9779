"""Checks of each part of the handheld, for when something doesn't work."""

from __future__ import annotations

from ligretto import cues, keys, modules
from ligretto.canvas import BACK, GREEN, TABLE, WHITE
from ligretto.pages.page import Line, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.canvas import Canvas
    from ligretto.pages.menus import Menus


class SelfTest(Page):
    def __init__(self, menus: Menus) -> None:
        super().__init__(menus)
        self._free = modules.heap_free()

    def heading(self) -> Line:
        return Line(self.say("Self-test"))

    def lines(self) -> list[Line]:
        say, menus, kit = self.say, self.menus, self.app.kit
        sound = self.on_or_off(self.app.choices.sound) if kit.speaker else say("none")
        free = "%d KB" % (self._free // 1024) if self._free else "-"
        return [
            Line(say("Screen"), action=lambda: menus.open("selftest.Screen")),
            Line(say("Keys"), action=lambda: menus.open("selftest.Keys")),
            Line(say("Sound"), sound, lambda: self.app.cues.give(cues.FANFARE, self.app.now)),
            Line(say("Link"), self.table.link.name, lambda: menus.open("linktest.LinkTest")),
            Line(say("Speed"), action=lambda: menus.practise("speed.SpeedTest")),
            Line(say("Free memory"), free, colour=BACK),
        ]


class Screen(Page):
    def __init__(self, menus: Menus) -> None:
        super().__init__(menus)
        self.art_rows = menus.sheet.rows - 3

    def paint(self, canvas: Canvas) -> None:
        height = self.art_rows * 12
        canvas.box(0, 0, canvas.width, height, WHITE)
        canvas.box(1, 1, canvas.width - 2, height - 2, TABLE)
        top = height // 2 - (13 if canvas.tall else 8)
        for colour in range(4):
            canvas.face(11 * colour, canvas.width // 2 - 38 + 20 * colour, top, 16)

    def lines(self) -> list[Line]:
        if self.app.canvas.colour:
            return self.prose(self.say("Red, yellow, green, blue, in a frame?"))
        return self.prose(self.say("Four cards in a whole frame?"))

    def footer(self) -> str:
        return self.say("B back")


class Keys(Page):
    """Every key counts its presses, so one that bounces or is dead shows at once."""

    def __init__(self, menus: Menus) -> None:
        super().__init__(menus)
        self._presses = {name: 0 for name in self.app.kit.keys.names}
        self._last = ""

    def heading(self) -> Line:
        pressed = sum(count > 0 for count in self._presses.values())
        return Line(self.say("Press every key"), "%d/%d" % (pressed, len(self._presses)))

    def lines(self) -> list[Line]:
        names = [self._last] * (self._last in self._presses)
        names += [name for name in self.app.kit.keys.names if not self._presses[name]]
        return [
            Line(name, self._presses[name], colour=GREEN if self._presses[name] else WHITE)
            for name in names
        ]

    def footer(self) -> str:
        return self.say("B twice: back")

    def press(self, key: str) -> None:
        if key == keys.B == self._last:
            self.back()
        if key in self._presses:
            self._presses[key] += 1
        self._last = key
