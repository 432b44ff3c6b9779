"""A list of lines, with a cursor, of which some are in view."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.line import Line
    from ligretto.screen.surface import Surface


class Listing:
    def __init__(self, surface: Surface, sideways: bool) -> None:
        self.surface = surface
        self.sideways = sideways  # left and right change a value, unless they must move the cursor
        self.listed: list[Line] | None = None  # `lines()`, until they may have changed
        self.at = -1  # the line that the cursor is on
        self.in_view = range(1)
        self._amid = 0

    def lines(self) -> list[Line]:
        return []

    def refresh(self) -> None:
        self.listed = None

    def listing(self) -> list[Line]:
        if self.listed is None:
            self.listed = self.lines()
            for line in self.listed:
                line.arrows = self.sideways and line.change is not None
            self.settle(self.listed)
        return self.listed

    def settle(self, lines: list[Line]) -> None:
        """Keep the cursor on a line, at first the first that can be chosen."""
        if not 0 <= self.at < len(lines):
            choosable = [at for at, line in enumerate(lines) if line.choosable]
            self.at = choosable[0] if choosable else 0

    def scroll(self, room: int) -> None:
        """Bring the cursor into view, a screenful at a time, as far as there are lines."""
        heights = [line.height(self.surface) for line in self.listing()]
        first = min(self.in_view.start, self.at)
        if sum(heights[first : self.at + 1]) > room:
            first = self.at
        while first and sum(heights[first - 1 :]) <= room:
            first -= 1
        last = len(heights)
        while sum(heights[first:last]) > room:
            last -= 1
        self.in_view = range(first, last)

    def amid(self, lines: list[Line]) -> list[Line]:
        """For lines that come and go just under the first: the cursor stays with its own."""
        if self.at > 0:
            self.at = max(1, self.at + (len(lines) - self._amid) * (self.at > self._amid))
        self._amid = len(lines)
        return lines

    def _move(self, lines: list[Line], step: int) -> None:
        """Go to the next line that can be chosen, or that has yet to be scrolled into view."""
        for _ in lines:
            self.at = (self.at + step) % len(lines)
            if lines[self.at].choosable or self.at not in self.in_view:
                break
