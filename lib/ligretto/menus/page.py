"""What every page is, and how all of them answer keys."""

from __future__ import annotations

from ligretto import keys
from ligretto.menus.line import Line, Prose
from ligretto.menus.listing import Listing
from ligretto.screen import signs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.menus.trail import Trail
    from ligretto.screen.prompts import Prompts
    from ligretto_core.table.table import Table


class Page(Listing):
    art_height = 0  # of what `paint` fills, in place of the heading
    deaf_ms = 500  # for how long it ignores keys, if it opens by itself in a match
    ticks_ms = 0  # how often the page changes by itself, if it does
    leads_to = ""  # the modules of pages that it opens, for a board with room to load ahead

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus.handheld.surface, keys.DOWN in menus.handheld.kit.keys.names)
        self.menus = menus
        self.handheld, self.choices = menus.handheld, menus.handheld.choices
        self.opened_at = menus.now

    @property
    def table(self) -> Table:
        if not self.handheld.ready:  # a quick player has left the title before the table was loaded
            self.handheld.connect(self.menus.now)
        return self.handheld.table

    def say(self, english: str) -> str:
        return self.menus.say(english)

    def heading(self) -> tuple[str, str]:
        """In large letters, and in small ones on the right."""
        return ("", "")

    def footer(self) -> Prompts:
        back, lines = ((keys.B, self.say("back")),), self.listing()
        return (
            ((keys.A, self.say("choose")),) + back if lines and lines[self.at].choosable else back
        )

    def paint(self) -> Iterator[None]:
        """Paint the art, and yield now and then."""
        yield

    def touch_up(self) -> bool:
        """All else is painted. Paint one small thing more, or return False."""
        return False

    def tick(self) -> None:
        """Called every `ticks_ms`."""

    def close(self) -> None:
        """The page is leaving the screen."""

    def back(self) -> None:
        self.menus.back()

    def confirm(self) -> None:
        """A was pressed where there is nothing to choose."""

    def press(self, key: str) -> None:
        lines = self.listing()
        line = lines[self.at] if lines else Line("")
        step = (key in (keys.RIGHT, keys.DOWN)) - (key in (keys.LEFT, keys.UP))
        sideways = self.sideways and key in (keys.LEFT, keys.RIGHT)
        if line.change and (sideways or key == keys.A):
            line.change(step or 1)
        elif step:
            self._move(lines, step)
            return
        elif key == keys.B:
            self.back()
        elif key == keys.A:
            del lines  # which a small heap can't hold while it compiles the next page
            (line.action or self.confirm)()
        self.refresh()

    def prose(self, text: str) -> list[Line]:
        from ligretto.screen.wrapping import wrap

        surface = self.surface
        room = surface.width - 2 * (2 * surface.gap + surface.radius + surface.edge) - 3
        lines = [Prose(line) for line in wrap(text, room, surface.measure)]
        lines[-1].last = True
        return list(lines)

    def warning(self, text: str) -> list[Line]:
        return self.prose(signs.WARNING + text) if text else []

    def trouble(self, otherwise: str = "") -> list[Line]:
        """What the link says is wrong with it."""
        return self.warning(self.say(self.table.post.link.trouble) or otherwise)

    def other_version(self) -> bool:
        """Whether a device with another protocol has been heard at this table."""
        return self.table.inbox.other_version[0] == self.choices.table

    def on_or_off(self, on: bool) -> str:
        return self.say("on") if on else self.say("off")

    def choose(self, name: str, value: object) -> None:
        self.choices.choose(name, value)
        self.menus.remember()

    def switch(self, text: str, name: str, about: str) -> Line:
        """A line for one of the player's choices that is on or off."""
        on = getattr(self.choices, name)
        return Line(text, self.on_or_off(on), None, lambda _: self.choose(name, not on), about)
