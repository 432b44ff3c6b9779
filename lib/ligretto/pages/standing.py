"""One player's line of the score."""

from __future__ import annotations

from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.menus.seats import seat_name
from ligretto.screen import art, signs
from ligretto.screen.plates import plate, shortened
from ligretto_core.rules import TARGET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.surface import Surface


class Standing(Line):
    """A name, cards in the centre and in the stack, the round's points, the total, and a bar."""

    def __init__(self, page: Page, seat: int) -> None:
        match = page.table.match
        cards, self._seat, self._total = match.round, seat, match.seats[seat].total
        self.ours = seat == page.table.player.seat
        self._counts = (
            signs.IN_CENTRE + str(cards.in_centre(seat)),
            signs.IN_STACK + str(cards.in_stack(seat)),
        )
        self._points = "%+d" % cards.score(seat)
        super().__init__(
            seat_name(page, seat), " ".join(self._counts + (self._points, str(self._total)))
        )

    def height(self, surface: Surface) -> int:
        return max(super().height(surface), min(surface.height // 6, 5 * surface.text_height // 2))

    def paint(self, surface: Surface, x: int, y: int, width: int) -> None:
        height, edge, letter = self.height(surface) - surface.gap, surface.edge, surface.text_height
        plate(surface, x, y, width, height)
        surface.fill(x, y + height, width, surface.gap, art.GROUND)
        thick = max(1, (height - letter) // 4)
        top, left = y + max(edge, (height - letter - thick) // 3), x + surface.radius + edge
        shares = (38, 53, 79) if width > 200 else (36, 50, 81)
        played, stacked, end = [x + width * share // 100 for share in shares]
        surface.write(shortened(surface, self.text, played - edge - left), left, top)
        surface.write(self._counts[0], played, top)
        surface.write(self._counts[1], stacked, top)
        font = art.LOSSES if self._points[0] == "-" else art.GAINS
        baseline = letter * 4 // 5 + (letter > 12) - surface.heights[font]
        surface.write(self._points, end - surface.measure(self._points, font), top + baseline, font)
        total = str(self._total)
        right = x + width - surface.radius - edge + 1 - surface.measure(total, art.DIGITS)
        surface.write(total, right, y + (height - surface.heights[art.DIGITS]) // 2, art.DIGITS)
        top = min(top + letter + thick // 2, y + height - edge - thick)
        if surface.gap:
            surface.fill(left, top, end - left, thick, art.GROUND)
        else:  # one bit has no track to show, and no room but below the letters' tails
            top += not self.ours
        done = (end - left) * min(self._total, TARGET) // TARGET
        surface.fill(left, top, done, thick, art.PLAYERS + self._seat % art.PLAYER_COLOURS)
