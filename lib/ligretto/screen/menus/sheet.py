"""Paints a page: its heading or picture, its rows, an explanation and the prompts.

It paints only what differs from what is there, and yields after each stroke. The painting may be
dropped at any yield, and begun again.
"""

from __future__ import annotations

from ligretto.screen import art
from ligretto.screen.lettering import font_for, set_out
from ligretto.screen.menus.listing import paint_over
from ligretto.screen.plates import outline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.pages.menu import Description, Line, Menu
    from ligretto.scenes import Prompts
    from ligretto.screen.lettering import KeyPrompts
    from ligretto.screen.menus.listing import Listing, Row
    from ligretto.screen.surface import Surface

_HEIGHT_FOR_EXPLANATIONS = 200  # on a lower screen they take the prompts' place


class Picture:
    """What a page may have in its heading's place. This one is no picture at all."""

    height = 0

    def __init__(self, handheld: Handheld, surface: Surface, menu: Menu) -> None:
        self.handheld, self.surface, self.menu = handheld, surface, menu

    def paint(self, page: Description) -> Iterator[None]:
        """Once, before the rows."""
        return iter(())

    def touch_up(self, page: Description) -> Iterator[None]:
        """Each time, after all else."""
        return iter(())

    def press(self, key: str) -> bool:
        """True if it takes the key for itself."""
        return False

    def prompts(self, page: Description) -> Prompts:
        return page.prompts

    def close(self) -> None:
        pass


class Sheet:
    def __init__(self, surface: Surface) -> None:
        self._surface, gap = surface, surface.gap
        self._head = surface.heights[art.HEADING] + 3 * gap + 1 + gap // 2
        self.foot = surface.height - surface.heights[art.KEYCAP] - 2 * gap - 2 - gap // 2 * 2
        self._about_y = self.foot
        if surface.height >= _HEIGHT_FOR_EXPLANATIONS:
            self._about_y -= surface.heights[art.NOTE] + 2 * gap
        self._x, self._width = 2 * gap, surface.width - (4 * gap if gap else 2)
        # What is on the screen.
        self.rows: list[tuple[int, Row]] = []  # each with its top
        self.prompts: KeyPrompts = []
        self._begun = False  # whether the page's ground and picture are
        self._listed: list[Row] | None = None  # the page's rows, once those in view are all there
        self._heading, self._about, self._about_x = ("", ""), "", 0
        self._outlined = -1  # which of the rows has the cursor
        self._bottom = self.foot  # nothing is painted below this, but the foot
        self._scrolled = (0, 0, 0)

    def turn_the_page(self) -> None:
        self._begun = False

    def paint(self, page: Description, picture: Picture, listing: Listing) -> Iterator[None]:
        if self._listed is not listing.rows or listing.at not in listing.in_view:
            self._listed = None
            yield from self._paint_rows(page, picture, listing)
            self._listed = listing.rows
        chosen = listing.at - listing.in_view.start if listing.chosen() else -1
        if self._outlined != chosen:
            self._take_the_outline_off()
            if chosen >= 0:
                self._outline(chosen, True)
            self._outlined = chosen
            yield

    def _paint_rows(self, page: Description, picture: Picture, listing: Listing) -> Iterator[None]:
        surface, top = self._surface, picture.height or self._head
        floor = self._about_y if listing.explains else self.foot
        listing.scroll(floor - top + surface.gap)
        if not self._begun:
            self._blank(top)
            yield from picture.paint(page)
            self._begun = True
        if not picture.height and self._heading != (page.heading, page.aside):
            self._paint_heading(page.heading, page.aside)
            yield
        y = top
        for slot, at in enumerate(listing.in_view):
            if self._paint_row(slot, y, listing.lines[at], listing.rows[at]):
                yield
            y += listing.rows[at].height
        del self.rows[len(listing.in_view) :]
        if self._outlined >= len(self.rows):
            self._outlined = -1
        if self._bottom > y:
            surface.fill(self._x, y, self._width, self._bottom - y, art.GROUND)
            self._bottom = y
            yield
        if self._paint_scroll_bar(listing, top, floor - top):
            yield

    def paint_foot(self, about: str, caption: str, prompts: KeyPrompts) -> Iterator[None]:
        """A low screen has the explanation in the prompts' place, after that key's `caption`."""
        if self._about_y == self.foot:
            prompts = [(caption, about)] if about else prompts
        elif about != self._about:
            self._paint_about(about)
            yield
        if prompts != self.prompts:
            self._paint_prompts(prompts)
            yield

    def _paint_about(self, about: str) -> None:
        """Only what sticks out of the last one is rubbed out."""
        surface, old_x, height = self._surface, self._about_x, self._surface.heights[art.NOTE]
        x = max(1, (surface.width - surface.measure(about, art.NOTE)) // 2)
        y = self._about_y + surface.gap
        end = surface.write(about, x, y, art.NOTE)
        surface.fill(old_x, y, x - old_x, height, art.GROUND)
        surface.fill(end, y, surface.width - old_x - end, height, art.GROUND)
        self._about, self._about_x = about, x

    def _paint_prompts(self, prompts: KeyPrompts) -> None:
        surface, height, self.prompts = self._surface, self._surface.height - self.foot, prompts
        strokes, width = set_out(surface, prompts, height)
        if width > surface.width - 2 and len(prompts) == 1:  # the words matter more than the key
            strokes, width = set_out(surface, [("", prompts[0][1])], height)
        surface.fill(0, self.foot, surface.width, height, art.GROUND)
        for text, x, y, font in strokes:
            surface.write(text, max(1, (surface.width - width) // 2) + x, self.foot + y, font)

    def _blank(self, top: int) -> None:
        surface, right = self._surface, self._x + self._width
        self._heading, self._about, self._about_x = ("", ""), "", surface.width // 2
        self._bottom, self._scrolled = self.foot, (0, 0, 0)
        plates_serve_again = surface.quick and self.rows and self.rows[0][0] == top
        if not plates_serve_again:
            self.rows, self._outlined = [], -1
        if surface.quick:  # the rows will cover the rest
            surface.fill(0, 0, surface.width, top, art.GROUND)
            surface.fill(0, top, self._x, self.foot - top, art.GROUND)
            surface.fill(right, top, surface.width - right, self.foot - top, art.GROUND)
        else:  # it shows a new page in one refresh
            self.prompts = []
            surface.clear()

    def _paint_heading(self, heading: str, aside: str) -> None:
        surface, x = self._surface, self._x + self._surface.edge
        if self._heading[0]:
            surface.fill(0, 0, surface.width, self._head, art.GROUND)
        self._heading, right = (heading, aside), surface.width - x
        if aside:
            font = font_for(surface, aside, art.NOTE)
            right -= surface.measure(aside, font)
            surface.write(aside, right, (self._head + 1 - surface.heights[font]) // 2, font)
        font = font_for(surface, heading, art.HEADING)
        surface.write(heading, x, (self._head + 1 - surface.heights[font]) // 2, font, right)

    def _paint_row(self, slot: int, y: int, line: Line, row: Row) -> bool:
        rows = self.rows
        if slot < len(rows):
            old_y, old = rows[slot]
            if old_y == y and old.height == row.height and old.ours == row.ours:
                rows[slot] = (y, row)
                if old.text == row.text and old.value == row.value:
                    return False
                if paint_over(self._surface, old, row, self._x, y, self._width):
                    return True
            if old_y + old.height != y + row.height:
                del rows[slot:]  # those below are partly covered
        rows[slot : slot + 1] = [(y, row)]
        self._bottom = max(self._bottom, y + row.height)
        row.paint(self._surface, line, row, self._x, y, self._width)
        if row.ours:
            self._outline(slot, True)
        if self._outlined == slot or self._outlined >= len(rows):
            self._outlined = -1
        return True

    def _take_the_outline_off(self) -> None:
        if self._outlined >= 0:
            self._outline(self._outlined, False)
            if not self._surface.fresh:  # or a slow screen would send all that lies between the two
                self._surface.show()

    def _outline(self, slot: int, shown: bool) -> None:
        surface, (y, row) = self._surface, self.rows[slot]
        outline(surface, self._x, y, self._width, row.height - surface.gap, shown)

    def _paint_scroll_bar(self, listing: Listing, top: int, length: int) -> bool:
        surface, in_view, count = self._surface, listing.in_view, len(listing.rows)
        scrolls = len(in_view) < count
        scrolled = (in_view.start, in_view.stop, count) if scrolls else (0, 0, 0)
        if scrolled == self._scrolled:
            return False
        self._scrolled, x = scrolled, surface.width - surface.edge - surface.gap // 2
        surface.fill(x, top, surface.edge, length, art.PLATE if scrolls else art.GROUND)
        if scrolls:
            top += length * in_view.start // count
            surface.fill(x, top, surface.edge, length * len(in_view) // count, art.WHITE)
        return True
