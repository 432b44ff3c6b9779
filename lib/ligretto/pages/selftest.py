"""Checks of each part of the handheld, for when something doesn't work."""

from __future__ import annotations

from ligretto import cues, keys, modules
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.scene import SPEED_TEST
from ligretto.screen import art, signs
from ligretto.screen.plates import face
from ligretto.screen.prompts import printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.menus.trail import Trail
    from ligretto.screen.prompts import Prompts


class SelfTest(Page):
    leads_to = "linktest"

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self._free = modules.heap_free()

    def heading(self) -> tuple[str, str]:
        return (self.say("Self-test"), "")

    def lines(self) -> list[Line]:
        say, menus, kit = self.say, self.menus, self.handheld.kit
        sound = self.on_or_off(self.choices.sound) if kit.speaker else say("none")
        free = "%d KB" % (self._free // 1024) if self._free else "-"
        return [
            Line(
                say("Screen"),
                action=lambda: menus.open("selftest.Screen"),
                about="Colours and edges",
            ),
            Line(
                say("Keys"),
                action=lambda: menus.open("selftest.Keys"),
                about="Each counts its presses",
            ),
            Line(
                say("Sound"),
                sound,
                lambda: self.handheld.cues.give(cues.PILE_DONE, self.menus.now),
                about="Plays a tune",
            ),
            Line(
                say("Link"),
                self.table.post.link.name,
                lambda: menus.open("linktest.LinkTest"),
                about="Do the others hear us?",
            ),
            Line(
                say("Speed"), action=lambda: menus.make_way(SPEED_TEST), about="Times twenty flips"
            ),
            Line(say("Free memory"), free),
        ]


class Screen(Page):
    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self.art_height = self.surface.height - 3 * self.surface.text_height - 6 * self.surface.edge

    def paint(self) -> Iterator[None]:
        surface, height = self.surface, self.art_height - 2 * self.surface.gap - 1
        surface.fill(0, 0, surface.width, height, art.WHITE)
        surface.fill(1, 1, surface.width - 2, height - 2, art.GROUND)
        pitch, top = surface.widths[art.FACES] + 4, (height - surface.heights[art.FACES]) // 2
        for colour in range(4):
            face(surface, 11 * colour, surface.width // 2 + (colour - 2) * pitch + 2, top)
        yield

    def lines(self) -> list[Line]:
        if self.handheld.kit.colour:
            return self.prose(self.say("Red, yellow, green, blue, in a frame?"))
        return self.prose(self.say("Four cards in a whole frame?"))

    def footer(self) -> Prompts:
        return ((keys.B, self.say("back")),)


class Keys(Page):
    """Every key counts its presses, so one that bounces or is dead shows at once."""

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self._presses = {name: 0 for name in self.handheld.kit.keys.names}
        self._last = ""

    def heading(self) -> tuple[str, str]:
        pressed = sum(count > 0 for count in self._presses.values())
        return (self.say("Press every key"), "%d/%d" % (pressed, len(self._presses)))

    def lines(self) -> list[Line]:
        names = [self._last] * (self._last in self._presses)
        names += [name for name in self.handheld.kit.keys.names if not self._presses[name]]
        return [self._line(name, self._presses[name]) for name in names]

    def _line(self, name: str, presses: int) -> Line:
        return Line(
            printed(self.handheld.kit.legend(name)), signs.TICK * bool(presses) + str(presses)
        )

    def footer(self) -> Prompts:
        return ((keys.B, self.say("twice: back")),)

    def press(self, key: str) -> None:
        if key == keys.B == self._last:
            self.back()
        if key in self._presses:
            self._presses[key] += 1
        self._last = key
        self.refresh()
