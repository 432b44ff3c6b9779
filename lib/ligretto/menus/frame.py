"""What surrounds a page's lines: its heading, its scroll bar, an explanation and the footer."""

from __future__ import annotations

from ligretto import keys
from ligretto.screen import art
from ligretto.screen.prompts import font_for, set_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.menus.page import Page
    from ligretto.screen.prompts import Prompts


class Frame:
    def __init__(self, handheld: Handheld) -> None:
        self._surface = surface = handheld.surface
        self._legend, gap = handheld.kit.legend, surface.gap
        self._head = surface.heights[art.HEADING] + 3 * gap + 1 + gap // 2
        self._foot = surface.height - surface.heights[art.KEYCAP] - 2 * gap - 2 - gap // 2 * 2
        # A low screen has no line to spare for explanations, so they take the footer's.
        self._about = self._foot - (surface.heights[art.NOTE] + 2 * gap) * (surface.height >= 200)
        self._x, self._width = 2 * gap, surface.width - 4 * gap - 2 * (not gap)
        # What is on the screen.
        self.heading, self.about = ("", ""), ""
        self.footer: Prompts = ()
        self._scrolled = (0, 0, 0)

    def _blank(self, top: int) -> None:
        """Above the lines and beside them."""
        surface, right = self._surface, self._x + self._width
        self.about, self._scrolled = "", (0, 0, 0)
        if not surface.quick:  # it shows a new page in one refresh
            self.footer = ()
            surface.clear()
            return
        surface.fill(0, 0, surface.width, top, art.GROUND)
        surface.fill(0, top, self._x, self._foot - top, art.GROUND)
        surface.fill(right, top, surface.width - right, self._foot - top, art.GROUND)

    def _paint_foot(self, about: str, footer: Prompts) -> Iterator[None]:
        if self._about == self._foot and about:
            footer = ((keys.A, about),)
        elif about != self.about:
            self.about = about
            self._paint_prompts((("", about),), self._about, self._foot)
            yield
        if footer != self.footer:
            self.footer = footer
            self._paint_prompts(footer, self._foot, self._surface.height)
            yield

    def _paint_heading(self, heading: tuple[str, str]) -> None:
        surface, (large, small) = self._surface, heading
        if self.heading[0]:
            surface.fill(0, 0, surface.width, self._head, art.GROUND)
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

    def _paint_scroll_bar(self, page: Page, floor: int) -> Iterator[None]:
        surface, in_view, count = self._surface, page.in_view, len(page.listing())
        scrolled = (in_view.start, in_view.stop, count) if len(in_view) < count else (0, 0, 0)
        if scrolled != self._scrolled:
            self._scrolled, top = scrolled, page.art_height or self._head
            x, length = surface.width - surface.edge - surface.gap // 2, floor - top
            surface.fill(x, top, surface.edge, length, art.PLATE if scrolled[2] else art.GROUND)
            if scrolled[2]:
                top += length * in_view.start // count
                surface.fill(x, top, surface.edge, length * len(in_view) // count, art.WHITE)
            yield

    def _paint_prompts(self, prompts: Prompts, top: int, bottom: int) -> None:
        surface, height = self._surface, bottom - top
        strokes, width = set_out(surface, prompts, self._legend, height)
        if width > surface.width - 2 and len(prompts) == 1:  # the words matter more than the key
            strokes, width = set_out(surface, (("", prompts[0][1]),), self._legend, height)
        surface.fill(0, top, surface.width, height, art.GROUND)
        for text, x, y, font in strokes:
            surface.write(text, max(1, (surface.width - width) // 2) + x, top + y, font)
