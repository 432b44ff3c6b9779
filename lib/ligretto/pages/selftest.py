"""Checks of each part of the handheld, for when something doesn't work."""

from __future__ import annotations

from ligretto import cues, keys, modules
from ligretto.menus.page import Line, Page
from ligretto.scene import SPEED_TEST
from ligretto.screen.canvas import BACK, GREEN, TABLE, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.page import Trail
    from ligretto.screen.canvas import Canvas


class SelfTest(Page):
    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self._free = modules.heap_free()

    def heading(self) -> Line:
        return Line(self.say("Self-test"))

    def lines(self) -> list[Line]:
        say, menus, kit = self.say, self.menus, self.handheld.kit
        sound = self.on_or_off(self.choices.sound) if kit.speaker else say("none")
        free = "%d KB" % (self._free // 1024) if self._free else "-"
        return [
            Line(say("Screen"), action=lambda: menus.open("selftest.Screen")),
            Line(say("Keys"), action=lambda: menus.open("selftest.Keys")),
            Line(
                say("Sound"), sound, lambda: self.handheld.cues.give(cues.FANFARE, self.menus.now)
            ),
            Line(say("Link"), self.table.post.link.name, lambda: menus.open("linktest.LinkTest")),
            Line(say("Speed"), action=lambda: menus.make_way(SPEED_TEST)),
            Line(say("Free memory"), free, colour=BACK),
        ]


class Screen(Page):
    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self.art_rows = menus.rows - 3

    def paint(self, canvas: Canvas) -> None:
        height = self.art_rows * 12
        canvas.box(0, 0, canvas.width, height, WHITE)
        canvas.box(1, 1, canvas.width - 2, height - 2, TABLE)
        top = height // 2 - (13 if canvas.tall else 8)
        for colour in range(4):
            canvas.face(11 * colour, canvas.width // 2 - 38 + 20 * colour, top, 16)

    def lines(self) -> list[Line]:
        if self.handheld.canvas.colour:
            return self.prose(self.say("Red, yellow, green, blue, in a frame?"))
        return self.prose(self.say("Four cards in a whole frame?"))

    def footer(self) -> str:
        return self.say("B back")


class Keys(Page):
    """Every key counts its presses, so one that bounces or is dead shows at once."""

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self._presses = {name: 0 for name in self.handheld.kit.keys.names}
        self._last = ""

    def heading(self) -> Line:
        pressed = sum(count > 0 for count in self._presses.values())
        return Line(self.say("Press every key"), "%d/%d" % (pressed, len(self._presses)))

    def lines(self) -> list[Line]:
        names = [self._last] * (self._last in self._presses)
        names += [name for name in self.handheld.kit.keys.names if not self._presses[name]]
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
