"""What every page is, how all of them answer keys, and the trail of those that are open."""

from __future__ import annotations

import sys

from ligretto import keys, lifetimes, modules
from ligretto.languages import wrap
from ligretto.screen.canvas import RED, WHITE
from ligretto_core.match import DEALT, LOBBY, SCORED
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.handheld import Handheld
    from ligretto.screen.canvas import Canvas
    from ligretto_core.table.table import Table

NO_SEAT = -1
_SAVES_APART_MS = 2000  # some chips erase their flash at every save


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

    def __init__(self, menus: Trail) -> None:
        self.menus = menus
        self.handheld, self.choices = menus.handheld, menus.handheld.choices
        self.at = -1  # the line that the cursor is on
        self._amid = 0
        self.top = 0  # the first line in view
        self.opened_at = menus.now

    @property
    def table(self) -> Table:
        if not self.handheld.ready:  # a quick player has left the title before the table was loaded
            self.handheld.connect(self.menus.now)
        return self.handheld.table

    def say(self, english: str) -> str:
        return self.menus.say(english)

    def room(self) -> int:
        """How many of the page's lines show at once."""
        return self.menus.rows - (self.art_rows or 1) - 1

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
        return [Line(line, colour=colour) for line in wrap(text, self.menus.letters)]

    def trouble(self, otherwise: str = "") -> list[Line]:
        """What the link says is wrong with it."""
        return self.prose(self.say(self.table.post.link.trouble) or otherwise, RED)

    def open_link(self) -> None:
        if self.handheld.ready:
            from ligretto.joining.table import put_on_the_air

            put_on_the_air(self.table, self.handheld.kit, self.handheld.settings, self.choices)

    def other_version(self) -> bool:
        """Whether a device with another protocol has been heard at this table."""
        return self.table.inbox.other_version[0] == self.choices.table

    def on_or_off(self, on: bool) -> str:
        return self.say("on") if on else self.say("off")

    def _move(self, lines: list[Line], step: int) -> None:
        """Go to the next line that can be chosen, or that has yet to be scrolled into view."""
        self.settle(lines)
        in_view = range(self.top, self.top + self.room())
        for _ in lines:
            self.at = (self.at + step) % len(lines)
            if lines[self.at].action or self.at not in in_view:
                break


class Trail:
    """The pages that are open, one on top of another, and what they may ask for."""

    def __init__(self, handheld: Handheld, letters: int, rows: int, now: int) -> None:
        self.handheld = handheld
        self.letters, self.rows = letters, rows
        self.now = now
        self.say = handheld.translator()
        self.pages: list[Page] = []  # the last one is on the screen
        self.leads_to = 0
        self.stale = True
        self.painting = self._unsaved = False
        self._saved_at = later(now, -_SAVES_APART_MS)

    def open(self, name: str) -> None:
        """A page's name is its module in pages/, and its class."""
        module, title = ("ligretto.pages." + name).rsplit(".", 1)
        if not (self.handheld.roomy or module in sys.modules):
            lifetimes.keep_only(lifetimes.SMALL_PAGE)
        self.pages.append(getattr(modules.load(module), title)(self))
        self.stale = True

    def back(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop().close()
            self.stale = True

    def close(self) -> None:
        self.save_if_due(0)
        while self.pages:
            self.pages.pop().close()

    def make_way(self, scene: int) -> None:
        self.leads_to = scene

    def leave(self) -> None:
        self.handheld.table.leave(self.now)
        self.handheld.keep_match(leaving=True)

    def phase(self) -> int:
        return self.handheld.table.match.phase if self.handheld.ready else LOBBY

    def remember(self) -> None:
        """A choice has changed. A write stops the chip for a moment, so never in a round."""
        self.say = self.handheld.translator()
        self._unsaved = not DEALT <= self.phase() < SCORED
        self.save_if_due()

    def save_if_due(self, apart_ms: int = _SAVES_APART_MS) -> None:
        if self._unsaved and age(self.now, self._saved_at) >= apart_ms:
            from ligretto.storage.contents import save

            self._unsaved, self._saved_at = False, self.now
            save(self.handheld.choices, self.handheld.kit.memory)
