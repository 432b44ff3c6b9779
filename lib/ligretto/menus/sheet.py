"""Paints a page: its heading, its lines and its footer. Only what differs, a little in a pass."""

from __future__ import annotations

from ligretto import keys
from ligretto.screen import art
from ligretto.screen.plates import blank, font_for, outline, prompt, prompts_width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.menus.line import Line
    from ligretto.menus.page import Page
    from ligretto.screen.plates import Prompts


class Sheet:
    def __init__(self, handheld: Handheld) -> None:
        self._surface = surface = handheld.surface
        self._legend, gap = handheld.kit.legend, surface.gap
        self._head = surface.heights[art.HEADING] + 3 * gap + 1 + gap // 2
        self._foot = surface.height - surface.heights[art.KEYCAP] - 2 * gap - 2 - gap // 2 * 2
        # A low screen has no line to spare for explanations, so they take the footer's.
        self._about = self._foot - (surface.heights[art.NOTE] + 2 * gap) * (surface.height >= 200)
        self._x, self._width = 2 * gap, surface.width - 4 * gap - 2 * (not gap)
        self._page: Page | None = None
        self._bottom = self._foot  # nothing is painted below this, but the footer
        # What is on the screen.
        self.heading, self.about = ("", ""), ""
        self.footer: Prompts = ()
        self.rows: list[tuple[int, Line]] = []  # each with its top
        self.chosen = -1  # the row that has the cursor
        self._scrolled = (0, 0, 0)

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
            self.about, self._bottom, self._scrolled = "", self._foot, (0, 0, 0)
            blank(surface, 0, top)
            surface.fill(0, top, self._x, self._foot - top, art.GROUND)
            surface.fill(
                self._x + self._width,
                top,
                surface.width - self._x - self._width,
                self._foot - top,
                art.GROUND,
            )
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
            yield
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
        self._paint_scroll_bar(page, floor)
        about = page.say(lines[page.at].about) if chosen >= 0 else ""
        footer = page.footer()
        if self._about == self._foot and about:
            footer = ((keys.A, about),)
        elif about != self.about:
            self.about = about
            self._paint_prompts((("", about),), self._about, self._foot)
            yield
        if footer != self.footer:
            self.footer = footer
            self._paint_prompts(footer, self._foot, surface.height)
            yield
        while page.touch_up():
            yield

    def _paint_heading(self, heading: tuple[str, str]) -> None:
        surface, (large, small) = self._surface, heading
        if self.heading[0]:
            blank(surface, 0, self._head)
        self.heading, x = heading, self._x + surface.edge
        right, middle = surface.width - x, self._head + 1
        for text, wanted in ((small, art.NOTE), (large, art.HEADING)):
            font = font_for(surface, text, wanted)
            y = (middle - surface.heights[font]) // 2
            if wanted == art.NOTE:
                right -= surface.measure(text, font)
                surface.write(text, right, y, font)
            else:
                surface.write(text, x, y, font, right)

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

    def _paint_scroll_bar(self, page: Page, floor: int) -> None:
        surface, in_view, count = self._surface, page.in_view, len(page.listing())
        scrolled = (in_view.start, in_view.stop, count) if len(in_view) < count else (0, 0, 0)
        if scrolled != self._scrolled:
            self._scrolled, top = scrolled, page.art_height or self._head
            x, length = surface.width - surface.edge - surface.gap // 2, floor - top
            surface.fill(x, top, surface.edge, length, art.PLATE if scrolled[2] else art.GROUND)
            if scrolled[2]:
                top += length * in_view.start // count
                surface.fill(x, top, surface.edge, length * len(in_view) // count, art.WHITE)

    def _paint_prompts(self, prompts: Prompts, top: int, bottom: int) -> None:
        surface = self._surface
        prompts = tuple([(key and self._legend(key), words) for key, words in prompts])
        spare = surface.width - prompts_width(surface, prompts)
        if spare < 2 and len(prompts) == 1:  # the words matter more than the key
            prompts = (("", prompts[0][1]),)
            spare = surface.width - prompts_width(surface, prompts)
        blank(surface, top, bottom - top)
        prompt(surface, prompts, max(1, spare // 2), top, bottom - top)
