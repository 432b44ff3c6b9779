"""The handheld's own settings: name, language, sound and link."""

from __future__ import annotations

from ligretto import languages, signs
from ligretto.pages.menu import Line, Page, Paragraph
from ligretto_core.match import NAME_BYTES
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.pages.menu import Menu
    from ligretto.scenes import Prompts

_BANDS = (433, 868, 915)

_READING_MS = 1000


class Options(Page):
    def heading(self) -> tuple[str, str]:
        return (self.say("Settings"), "")

    def lines(self) -> list[Line]:
        say, kit, choices = self.say, self.handheld.kit, self.choices
        name, language = choices.name[:NAME_BYTES], say("English")
        lines: list[Line] = []

        def add(choice: str, line: Line) -> None:
            lines.append(self.unless_fixed(choice, line))

        add("name", Line(say("Name"), name, self.opens(Name), about="What the others see"))
        add(
            "language",
            Line(say("Language"), language, change=self._language, about="Of this handheld alone"),
        )
        if kit.speaker:
            add("sound", self.switch(say("Sound"), "sound", about="Beeps and tunes"))
        if kit.lights:
            add("lights", self.switch(say("Lights"), "lights", about="Flashes and lit keys"))
        if len(kit.links) > 1:
            link = choices.link
            add("link", Line(say("Link"), link, None, self._link, about="Cable or radio to others"))
        if choices.link == "rfm69":
            band, ask = choices.band or "?", self.opens(Band)
            add("band", Line(say("Radio band"), band, ask, about="Set by your country's law"))
        lines.append(
            Line(say("Self-test"), "", self._open_the_self_test, about="If something is wrong")
        )
        return lines + self.link_trouble()

    def _open_the_self_test(self) -> None:
        from ligretto.pages.selftest import SelfTest  # a board holds it only once it is wanted

        self.menu.open_page(SelfTest)

    def _language(self, step: int) -> None:
        self._turn("language", step, languages.codes())

    def _link(self, step: int) -> None:
        self._turn("link", step, [name for name, _ in self.handheld.kit.links])

    def _turn(self, name: str, step: int, values: list[str]) -> None:
        current = getattr(self.choices, name)
        at = values.index(current) + step if current in values else 0
        self.handheld.choose(name, values[at % len(values)])


class Band(Page):
    def heading(self) -> tuple[str, str]:
        return (self.say("Legal radio band?"), "")

    def lines(self) -> list[Line]:
        advice = Paragraph(self.say("It depends on your country, and must match your radio."))
        return [self._choice(band) for band in _BANDS] + [advice]

    def _choice(self, band: int) -> Line:
        def choose() -> None:
            self.handheld.choose("band", band)
            self.back()

        return Line("%d MHz" % band, action=choose)


class Name(Page):
    """`enter` adds letters to the name, `back` rubs one out, and `confirm` takes it."""

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu)
        self._name = self.choices.name[:NAME_BYTES]
        self._refused, self._refused_at = "", 0  # why a letter was, and when

    def heading(self) -> tuple[str, str]:
        return (self.say("Your name?"), "")

    def picture(self) -> tuple[str, str]:
        return ("name", self._name)

    def prompts(self) -> Prompts:
        if self._refused:
            return (("", self._refused),)
        if self._name:
            return (("confirm", self.say("done")), ("back", self.say("rub out")))
        return (("confirm", self.say("skip")),)

    def enter(self, text: str) -> None:
        text = text.replace("’", "'")
        if signs.undrawable(text):
            self._refused = self.say("No screen has that letter")
        elif len(self._name + text) > NAME_BYTES:
            self._refused = self.say("Eight letters at most")
        else:
            self._name += text
            if age(self.menu.now, self._refused_at) > _READING_MS:
                self._refused = ""
            return
        self._refused_at = self.menu.now

    def back(self) -> None:
        if not self._name:
            self._finish()
        self._name, self._refused = self._name[:-1], ""

    def confirm(self) -> None:
        self.handheld.choose("name", self._name.strip())
        self._finish()

    def _finish(self) -> None:
        self.menu.close_page()


class Greeting(Name):
    """The same, asked once, before the first title."""

    def _finish(self) -> None:
        self.handheld.choose("greeted", True)
