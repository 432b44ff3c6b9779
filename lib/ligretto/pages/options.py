"""The handheld's own settings: name, language, sound, link, and what it has kept."""

from __future__ import annotations

from ligretto import keys, languages
from ligretto.menus.page import Line, Page
from ligretto.menus.seats import seconds
from ligretto.screen.canvas import BACK, YELLOW
from ligretto_core.profile import NAME_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.page import Trail

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖ-0123456789"
_BANDS = (433, 868, 915)


class Options(Page):
    def heading(self) -> Line:
        return Line(self.say("Settings"))

    def lines(self) -> list[Line]:
        say, kit, choices = self.say, self.handheld.kit, self.choices
        lines = [
            Line(say("Name"), choices.name[:NAME_BYTES], lambda: self.menus.open("options.Name")),
            Line(say("Language"), say("English"), self._next_language),
        ]
        if kit.speaker:
            lines.append(Line(say("Sound"), self.on_or_off(choices.sound), self._switch_sound))
        if kit.lights:
            lines.append(Line(say("Lights"), self.on_or_off(choices.lights), self._switch_lights))
        if len(kit.links) > 1:
            lines.append(Line(say("Link"), choices.link, self._next_link))
        if choices.link == "rfm69":
            band = choices.band or "?"
            lines.append(Line(say("Radio band"), band, lambda: self.menus.open("options.Band")))
        lines.append(Line(say("Self-test"), action=lambda: self.menus.open("selftest.SelfTest")))
        best = seconds(choices.best_ms) if choices.best_ms else "-"
        return (
            lines
            + [
                Line(say("Your wins"), "%d/%d" % (choices.wins, choices.matches), colour=BACK),
                Line(say("Best stop"), best, colour=BACK),
            ]
            + self.trouble()
        )

    def _next_language(self) -> None:
        choices = self.choices
        choices.language = _after(choices.language, languages.codes())
        self.menus.remember()

    def _switch_sound(self) -> None:
        self.choices.sound = not self.choices.sound
        self.menus.remember()

    def _switch_lights(self) -> None:
        self.choices.lights = not self.choices.lights
        self.menus.remember()

    def _next_link(self) -> None:
        choices = self.choices
        choices.link = _after(choices.link, [name for name, _ in self.handheld.kit.links])
        self.open_link()
        self.menus.remember()


def _after(current: str, choices: list[str]) -> str:
    return choices[(choices.index(current) + 1) % len(choices) if current in choices else 0]


class Band(Page):
    def heading(self) -> Line:
        return Line(self.say("Legal radio band?"))

    def lines(self) -> list[Line]:
        lines = [self._choice(band) for band in _BANDS]
        advice = self.say("It depends on your country, and must match your radio.")
        return lines + self.prose(advice, BACK)

    def _choice(self, band: int) -> Line:
        def choose() -> None:
            self.choices.band = band
            self.open_link()
            self.menus.remember()
            self.back()

        return Line("%d MHz" % band, action=choose)


class Name(Page):
    """A wheel of letters: move to turn it, A to take a letter, B to rub one out."""

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self._name = self.choices.name[:NAME_BYTES]
        self._wheel = 0  # 0 is "done", and the letters follow

    def heading(self) -> Line:
        return Line(self.say("Your name"))

    def lines(self) -> list[Line]:
        wheel = ["OK"] + list(_LETTERS)
        near = [wheel[(self._wheel + step) % len(wheel)] for step in range(-3, 4)]
        near[3] = "[" + near[3] + "]"
        letters = self.menus.letters
        name = self._name + "_" * (NAME_BYTES - len(self._name))
        return [
            Line(name.center(letters), colour=YELLOW),
            Line(""),
            Line(" ".join(near).center(letters)),
        ]

    def footer(self) -> str:
        return self.say("A take  B rub out")

    def press(self, key: str) -> None:
        steps = {keys.RIGHT: 1, keys.LEFT: -1, keys.DOWN: 5, keys.UP: -5}
        if key in steps:
            self._wheel = (self._wheel + steps[key]) % (len(_LETTERS) + 1)
        elif key == keys.B and self._name:
            self._name = self._name[:-1]
        elif key == keys.B:
            self.back()
        elif key == keys.A and self._wheel:
            self._name = (self._name + _LETTERS[self._wheel - 1])[:NAME_BYTES]
        elif key in (keys.A, keys.MENU):
            self.choices.name = self._name
            self.menus.remember()
            self.back()
