"""Shows a page as rows of labels, and repaints only the rows that differ, one a pass."""

from __future__ import annotations

from collections import namedtuple

from ligretto.menus.page import NO_SEAT, Line
from ligretto.screen import font
from ligretto.screen.canvas import BACK, BLUE, INK, TABLE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adafruit_display_text.label import Label

    from ligretto.menus.page import Page
    from ligretto.screen.canvas import Canvas

# Decorations beyond a seat's symbol.
_PLAIN = NO_SEAT
_POINTER = -2
_HEADING = -3
_ART = -4

Row = namedtuple("Row", "text colour x decoration")
_BLANK = Row("", TABLE, 0, _PLAIN)


class Sheet:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._use_labels = False
        self._pointer = canvas.picture("pointer")
        self.letters = canvas.width // font.WIDTH
        self.rows = canvas.height // font.HEIGHT
        self.cut_short: list[str] = []  # texts of this page that didn't fit
        self._shown: list[Row] = [_BLANK] * self.rows
        self._wanted = self._shown
        self._labels: list[Label | None] = [None] * self.rows
        self._page: Page | None = None
        self._art: Page | None = None  # the page whose art is on the screen
        self._more = self._more_shown = False

    def text(self) -> list[str]:
        return [row.text for row in self._shown]

    def chosen(self) -> str:
        """The row that the pointer is at."""
        return "".join(row.text for row in self._shown if row.decoration == _POINTER)

    def lay_out(self, page: Page, labels: bool) -> None:
        """Labels take half a second to load and 110 bytes a letter. Without, text is painted."""
        self._page, self.cut_short = page, []
        self._use_labels = labels and self._canvas.takes_labels
        lines, room = page.lines(), page.room()
        page.settle(lines)
        page.top = max(0, min(page.top, page.at, len(lines) - room), page.at - room + 1)
        rows = [Row("", TABLE, 0, _ART)] * page.art_rows
        if not rows:
            heading = page.heading()
            rows.append(Row(self._fit(heading, self.letters - 1), INK, 3, _HEADING))
        for at in range(page.top, min(len(lines), page.top + room)):
            rows.append(self._row(lines[at], at == page.at))
        rows += [_BLANK] * (self.rows - 1 - len(rows))
        footer = self._fit(Line(page.footer()), self.letters - 1)
        rows.append(Row(footer, BLUE, (self._canvas.width - 6 * len(footer)) // 2, _PLAIN))
        self._wanted, self._more = rows, page.top + room < len(lines)

    def paint_next(self) -> bool:
        """Paint one row. False when all are right."""
        page = self._page
        if self._art is not page and self._art:
            self._clear(0, self._art.art_rows)
            self._shown[: self._art.art_rows] = [_BLANK] * self._art.art_rows
            self._art = None
            return True
        for row in range(self.rows):
            if self._shown[row] != self._wanted[row]:
                self._paint_row(row)
                return True
        if page and page.art_rows and not self._art:
            self._art = page
            page.paint(self._canvas)
            return True
        if self._more != self._more_shown:
            self._more_shown = self._more
            self._paint_more()
            return True
        return False

    def _row(self, line: Line, chosen: bool) -> Row:
        if line.action:
            colour = YELLOW if chosen else line.colour
            return Row(self._fit(line, self.letters - 1), colour, 6, _POINTER if chosen else _PLAIN)
        if line.seat != NO_SEAT:
            return Row(self._fit(line, self.letters - 2), line.colour, 12, line.seat)
        return Row(self._fit(line, self.letters), line.colour, 0, _PLAIN)

    def _fit(self, line: Line, letters: int) -> str:
        room = letters - len(line.value) - bool(line.value)
        if len(line.text) > room:
            self.cut_short.append(line.text)
        text = line.text[:room]
        return (
            text + " " * (letters - len(text) - len(line.value)) + line.value
            if line.value
            else text
        )

    def _top(self, row: int) -> int:
        last = row == self.rows - 1  # the footer sits on the screen's edge
        return self._canvas.height - font.HEIGHT if last else row * font.HEIGHT

    def _clear(self, row: int, rows: int) -> None:
        self._canvas.box(0, self._top(row), self._canvas.width, rows * font.HEIGHT, TABLE)

    def _paint_row(self, row: int) -> None:
        old, new = self._shown[row], self._wanted[row]
        self._shown[row] = new
        if old.decoration != new.decoration:
            self._decorate(row, old.decoration, new.decoration)
        if self._use_labels:
            self._set_label(row, old, new)
        else:
            self._paint_text(row, old, new)

    def _set_label(self, row: int, old: Row, new: Row) -> None:
        from adafruit_display_text.label import Label

        layers, label = self._canvas.layers, self._labels[row]
        colour = self._canvas.palette[new.colour]
        if label and (old.text, old.x) == (new.text, new.x):
            label.color = colour
            return
        if label:
            layers.remove(label)
        elif old.text:
            self._paint_text(row, old, Row("", TABLE, 0, new.decoration))
        self._labels[row] = None
        if new.text:
            middle = self._top(row) + font.HEIGHT // 2
            label = Label(font.FONT, text=new.text, color=colour, x=new.x, y=middle)
            self._labels[row] = label
            layers.append(label)

    def _paint_text(self, row: int, old: Row, new: Row) -> None:
        canvas, y = self._canvas, self._top(row)
        if old.text:
            canvas.box(old.x, y, len(old.text) * font.WIDTH, font.HEIGHT, TABLE)
        self._decorate(row, _PLAIN, new.decoration)
        canvas.write(new.text, new.x, y, new.colour)

    def _decorate(self, row: int, old: int, new: int) -> None:
        canvas, y = self._canvas, self._top(row)
        if old == _HEADING:
            self._clear(row, 1)
        elif old >= 0 or old == _POINTER:
            canvas.box(0, y + 2, 9, 8, TABLE)
        if new == _HEADING:
            canvas.card(0, y, canvas.width, font.HEIGHT, BACK)
        elif new == _POINTER:
            canvas.stamp(self._pointer, 0, 0, y + 3, YELLOW)
        elif new >= 0:
            canvas.stamp(canvas.symbols, new, 2, y + 3, BACK)

    def _paint_more(self) -> None:
        """A small arrow in the corner while there are lines below."""
        canvas = self._canvas
        for step in range(2):
            colour = BLUE if self._more else TABLE
            canvas.box(canvas.width - 3 + step, canvas.height - 7 + step, 3 - 2 * step, 1, colour)
