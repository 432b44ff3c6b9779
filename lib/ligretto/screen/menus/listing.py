"""A page's lines as rows on the screen, of which some are in view and one has the cursor."""

from __future__ import annotations

from collections import namedtuple

from ligretto import signs
from ligretto.screen import art
from ligretto.screen.lettering import wrap
from ligretto.screen.plates import plate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.pages.menu import Description, Line
    from ligretto.screen.surface import Surface

# Its height includes the gap below it. `paint` takes the surface, the line, the row, x, y and a
# width. A row doesn't hold its line, since the sheet remembers rows when their lines have gone.
Row = namedtuple("Row", "text value height ours paint")


def _paint_line(surface: Surface, line: Line, row: Row, x: int, y: int, width: int) -> None:
    """A plate with the words, and the value against its right edge."""
    height, pad = row.height - surface.gap, surface.radius + surface.edge
    plate(surface, x, y, width, height)
    surface.fill(x, y + height, width, surface.gap, art.GROUND)
    right, y = x + width - pad, y + surface.edge
    if row.value:
        right -= surface.measure(row.value)
        surface.write(row.value, right, y)
    surface.write(row.text, x + pad, y, art.TEXT, right)


def paint_over(surface: Surface, old: Row, row: Row, x: int, y: int, width: int) -> bool:
    """Write a line on the plate that the old one has left. False unless both are plain lines."""
    if old.paint is not _paint_line or row.paint is not _paint_line:
        return False
    pad = surface.radius + surface.edge
    left, right, y = x + pad, x + width - pad, y + surface.edge
    value_x = right - surface.measure(row.value)
    rub_from = min(value_x, right - surface.measure(old.value))
    if old.text != row.text or left + surface.measure(row.text) > rub_from:
        rub_from = surface.write(row.text, left, y, art.TEXT, value_x)
    surface.fill(rub_from, y, value_x - rub_from, surface.text_height, art.PLATE)
    surface.write(row.value, value_x, y)
    return True


def _paragraph(surface: Surface, line: Line) -> list[Row]:
    room = surface.width - 2 * (2 * surface.gap + surface.radius + surface.edge) - 3
    height = surface.text_height + surface.edge
    *texts, last = wrap(line.text, room, surface.measure)
    rows = [Row(text, "", height, False, _paint_prose) for text in texts]
    return rows + [Row(last, "", height + surface.gap, False, _paint_prose)]


def _paint_prose(surface: Surface, line: Line, row: Row, x: int, y: int, width: int) -> None:
    height = surface.text_height + surface.edge
    surface.fill(x, y, width, height, art.PLATE)
    surface.fill(x, y + height, width, row.height - height, art.GROUND)
    surface.write(row.text, x + surface.radius + surface.edge, y)


class Listing:
    def __init__(self, number: int) -> None:
        self.number = number  # the page's
        self.rows: list[Row] = []
        self.lines: list[Line] = []  # of each row, since a paragraph has several
        self.at = -1  # the row that the cursor is on
        self.in_view = range(1)
        self.explains = False  # whether any line has an explanation
        self._count = 0  # of the rows that were last forgotten
        self._text: str | None = None  # of the cursor's row among them, if it should follow that

    def read(
        self, page: Description, surface: Surface, looks: dict[str, Any], arrows: bool
    ) -> None:
        rows: list[Row] = []
        self.lines = []
        height = surface.text_height + 2 * surface.edge + surface.gap
        for line in page.lines:
            if line.kind == "line":
                value = (
                    signs.LEFT + line.value + signs.RIGHT if arrows and line.change else line.value
                )
                rows.append(Row(line.text, value, height, line.ours, _paint_line))
            else:
                rows += looks.get(line.kind, _paragraph)(surface, line)
            while len(self.lines) < len(rows):
                self.lines.append(line)
            if line.about:
                self.explains = True
        self.at = self._place_in(rows, page)
        self.rows = rows

    def forget_rows(self) -> None:
        """Only the cursor's place is kept for the next `read`."""
        placed = self.rows and (self.at > 0 or self.chosen())
        self._count, self._text = len(self.rows), self.rows[self.at].text if placed else None
        self.rows.clear()
        self.lines.clear()

    def chosen(self) -> Line | None:
        line = self.lines[self.at] if self.rows else None
        return line if line and line.choosable else None

    def move(self, step: int) -> None:
        """Go to the next row that can be chosen, or that has yet to be scrolled into view."""
        for _ in self.rows:
            self.at = (self.at + step) % len(self.rows)
            if self.lines[self.at].choosable or self.at not in self.in_view:
                break

    def scroll(self, room: int) -> None:
        """Bring the cursor into view, a screenful at a time, as far as there are rows."""
        heights = [row.height for row in self.rows]
        first = min(self.in_view.start, self.at)
        if sum(heights[first : self.at + 1]) > room:
            first = self.at
        while first and sum(heights[first - 1 :]) <= room:
            first -= 1
        last = len(heights)
        while sum(heights[first:last]) > room:
            last -= 1
        self.in_view = range(first, last)

    def _place_in(self, rows: list[Row], page: Description) -> int:
        """The cursor stays with its own line while others come and go."""
        if len(rows) != self._count:
            for at, row in enumerate(rows):
                if row.text == self._text:
                    return at
        if 0 <= self.at < len(rows):
            return self.at
        for at, line in enumerate(self.lines):
            first = line.choosable if page.first_line < 0 else at == page.first_line
            if first:
                return at
        return 0
