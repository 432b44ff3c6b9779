"""Paints a page in its frame: only what differs, a little in a pass."""

from __future__ import annotations

from ligretto.menus.frame import Frame
from ligretto.screen import art
from ligretto.screen.plates import outline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.menus.line import Line
    from ligretto.menus.page import Page


class Sheet(Frame):
    def __init__(self, handheld: Handheld) -> None:
        super().__init__(handheld)
        self._page: Page | None = None
        self._bottom = self._foot  # nothing is painted below this, but the footer
        self.rows: list[tuple[int, Line]] = []  # each with its top
        self.chosen = -1  # the row that has the cursor

    def forget(self) -> None:
        """The page is gone, and its code may leave memory."""
        self._page, self.rows, self.chosen = None, [], -1

    def paint(self, page: Page) -> Iterator[None]:
        """It may be dropped at any yield, and begun again."""
        surface, lines, top = self._surface, page.listing(), page.art_height or self._head
        explains = any(line.about for line in lines)
        floor = self._about if explains else self._foot
        page.scroll(floor - top + surface.gap)
        if page is not self._page:
            self.forget()
            self._bottom = self._foot
            self._blank(top)
            self.heading = page.heading() if page.art_height else ("", "")
            yield from page.paint()
            self._page = page
        if not page.art_height and self.heading != page.heading():
            self._paint_heading(page.heading())
            yield
        chosen = page.at - page.in_view.start if lines and lines[page.at].choosable else -1
        if self.chosen not in (chosen, -1):
            self._outline(self.chosen, False)
            self.chosen = -1
        for row, at in enumerate(page.in_view):
            if self._paint_row(row, top, lines[at]):
                yield
            top += lines[at].height(surface)
        del self.rows[len(page.in_view) :]
        if self.chosen != chosen:
            self.chosen = chosen
            self._outline(chosen, True)
            yield
        if self._bottom > top:
            surface.fill(self._x, top, self._width, self._bottom - top, art.GROUND)
            self._bottom = top
            yield
        yield from self._paint_scroll_bar(page, floor)
        about = page.say(lines[page.at].about) if chosen >= 0 else ""
        yield from self._paint_foot(about, page.footer())
        while page.touch_up():
            yield

    def _paint_row(self, row: int, y: int, line: Line) -> bool:
        rows, height = self.rows, line.height(self._surface)
        if row < len(rows):
            old_y, old = rows[row]
            if old_y == y and (old.text, old.value, old.ours) == (line.text, line.value, line.ours):
                return False
            if old_y + old.height(self._surface) != y + height:
                del rows[row:]  # those below are partly covered
        rows[row : row + 1] = [(y, line)]
        self._bottom = max(self._bottom, y + height)
        line.paint(self._surface, self._x, y, self._width)
        if line.ours:
            self._outline(row, True)
        if self.chosen == row or self.chosen >= len(rows):
            self.chosen = -1
        return True

    def _outline(self, row: int, shown: bool) -> None:
        surface, (y, line) = self._surface, self.rows[row]
        outline(surface, self._x, y, self._width, line.height(surface) - surface.gap, shown)
