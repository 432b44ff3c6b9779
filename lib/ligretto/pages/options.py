"""The handheld's own settings: name, language, sound and link."""

from __future__ import annotations

from ligretto import languages
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto_core.profile import NAME_BYTES

_BANDS = (433, 868, 915)


class Options(Page):
    leads_to = "selftest name"

    def heading(self) -> tuple[str, str]:
        return (self.say("Settings"), "")

    def lines(self) -> list[Line]:
        say, kit, choices, menus = self.say, self.handheld.kit, self.choices, self.menus
        lines = [
            Line(
                say("Name"),
                choices.name[:NAME_BYTES],
                lambda: menus.open("name.Name"),
                about="What the others see",
            ),
            Line(
                say("Language"),
                say("English"),
                change=self._change_language,
                about="Of this handheld alone",
            ),
        ]
        if kit.speaker:
            lines.append(self.switch(say("Sound"), "sound", about="Beeps and tunes"))
        if kit.lights:
            lines.append(self.switch(say("Lights"), "lights", about="Flashes and lit keys"))
        if len(kit.links) > 1:
            lines.append(
                Line(
                    say("Link"),
                    choices.link,
                    change=self._change_link,
                    about="Cable or radio to others",
                )
            )
        if choices.link == "rfm69":
            band = choices.band or "?"
            lines.append(
                Line(
                    say("Radio band"),
                    band,
                    lambda: menus.open("options.Band"),
                    about="Set by your country's law",
                )
            )
        lines.append(
            Line(
                say("Self-test"),
                action=lambda: menus.open("selftest.SelfTest"),
                about="If something is wrong",
            )
        )
        return lines + self.trouble()

    def _change_language(self, step: int) -> None:
        self.choose("language", _beside(self.choices.language, step, languages.codes()))

    def _change_link(self, step: int) -> None:
        links = [name for name, _ in self.handheld.kit.links]
        self.choose("link", _beside(self.choices.link, step, links))
        _open_link(self)


def _open_link(page: Page) -> None:
    if page.handheld.ready:
        from ligretto.joining.table import put_on_the_air

        put_on_the_air(page.table, page.handheld.kit, page.handheld.settings, page.choices)


def _beside(current: str, step: int, choices: list[str]) -> str:
    return choices[(choices.index(current) + step) % len(choices) if current in choices else 0]


class Band(Page):
    def heading(self) -> tuple[str, str]:
        return (self.say("Legal radio band?"), "")

    def lines(self) -> list[Line]:
        lines = [self._choice(band) for band in _BANDS]
        return lines + self.prose(
            self.say("It depends on your country, and must match your radio.")
        )

    def _choice(self, band: int) -> Line:
        def choose() -> None:
            self.choose("band", band)
            _open_link(self)
            self.back()

        return Line("%d MHz" % band, action=choose)
