"""What every menu is, and how all of them answer keys: move, A to choose, B to go back."""

from __future__ import annotations

from ligretto import keys
from ligretto.canvas import RED, WHITE
from ligretto.languages import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.canvas import Canvas
    from ligretto.pages.menus import Menus
    from ligretto_core.table import Table

NO_SEAT = -1


class Line:
    """One line of a page. With an action it can be chosen; with a seat it shows that symbol."""

    def __init__(
        self,
        text: str,
        value: object = "",
        action: Callable[[], object] | None = None,
        colour: int = WHITE,
        seat: int = NO_SEAT,
    ) -> None:
        self.text = text
        self.value = str(value)  # set against the right edge
        self.action = action
        self.colour = colour
        self.seat = seat


class Page:
    art_rows = 0  # rows at the top that `paint` fills, in place of the heading
    ticks_ms = 0  # how often the page changes by itself, if it does

    def __init__(self, menus: Menus) -> None:
        self.menus = menus
        self.app = menus.app
        self.at = -1  # the line that the cursor is on
        self._amid = 0
        self.top = 0  # the first line in view
        self.opened_at = menus.app.now

    @property
    def table(self) -> Table:
        if not self.app.ready:  # a quick player has left the title before the table was loaded
            from ligretto.setup import begin

            begin(self.app)
        return self.app.table

    def say(self, english: str) -> str:
        return self.menus.say(english)

    def heading(self) -> Line:
        return Line("")

    def lines(self) -> list[Line]:
        return []

    def footer(self) -> str:
        return self.say("A choose  B back")

    def paint(self, canvas: Canvas) -> None:
        """Paint the rows of art."""

    def tick(self) -> None:
        """Called every `ticks_ms`."""

    def close(self) -> None:
        """The page is leaving the screen."""

    def back(self) -> None:
        self.menus.back()

    def confirm(self) -> None:
        """A was pressed where there is nothing to choose."""

    def press(self, key: str) -> None:
        lines = self.lines()
        if key in (keys.RIGHT, keys.DOWN):
            self._move(lines, 1)
        elif key in (keys.LEFT, keys.UP):
            self._move(lines, -1)
        elif key == keys.B:
            self.back()
        elif key == keys.A:
            self.settle(lines)
            action = lines[self.at].action if lines else None
            (action or self.confirm)()

    def settle(self, lines: list[Line]) -> None:
        """Keep the cursor on a line, at first the first that can be chosen."""
        if not 0 <= self.at < len(lines):
            choosable = [at for at, line in enumerate(lines) if line.action]
            self.at = choosable[0] if choosable else 0

    def amid(self, lines: list[Line]) -> list[Line]:
        """For lines that come and go just under the first: the cursor stays with its own."""
        if self.at > 0:
            self.at = max(1, self.at + (len(lines) - self._amid) * (self.at > self._amid))
        self._amid = len(lines)
        return lines

    def prose(self, text: str, colour: int = WHITE) -> list[Line]:
        return [Line(line, colour=colour) for line in wrap(text, self.menus.sheet.letters)]

    def trouble(self, otherwise: str = "") -> list[Line]:
        """What the link says is wrong with it."""
        return self.prose(self.say(self.table.link.trouble) or otherwise, RED)

    def on_or_off(self, on: bool) -> str:
        return self.say("on") if on else self.say("off")

    def _move(self, lines: list[Line], step: int) -> None:
        """Go to the next line that can be chosen, or that has yet to be scrolled into view."""
        self.settle(lines)
        in_view = range(self.top, self.top + self.menus.sheet.room(self))
        for _ in lines:
            self.at = (self.at + step) % len(lines)
            if lines[self.at].action or self.at not in in_view:
                break
