"""The rivals' stacks. When there is no room for all, it shows those who are nearest to winning."""

from __future__ import annotations

from ligretto import signs
from ligretto.play.events import LAST_CARDS
from ligretto.screen import art
from ligretto.screen.lettering import shortened
from ligretto.screen.plates import outline, plate, seat_colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.play.description import Description
    from ligretto.screen.round.layout import Layout
    from ligretto.screen.surface import Surface

_UNPAINTED = -1
# A name's look is its seat, with these bits.
_HINTED = 16
_AWAY = 32
_DANGER = 64


class Rivals:
    def __init__(self, surface: Surface, layout: Layout, shown: Description) -> None:
        self._surface, self._shown = surface, shown
        gap, letter = surface.gap, surface.text_height
        x, width = gap, surface.width - gap
        self._y, self._height = gap, layout.lanes_y - 2 * gap
        if layout.shared:
            x, self._y, self._height = layout.notice_x + 2, layout.notice_y, layout.line_height
            width = surface.width - x - 2 * letter + 4
        room_for = width // (surface.measure(signs.symbol(0) + "10") + 3 * gap + 1)
        self.seats = [seat for seat in range(len(shown.names)) if seat != shown.seat][:room_for]
        self._pitch = min(width // len(self.seats), 8 * letter)
        self._x = x + (width - self._pitch * len(self.seats)) // 2
        self._stacks = bytearray(len(shown.stacks))  # as they were when the seats were picked
        self.covered()

    def covered(self) -> None:
        """Something else has been painted over them."""
        self._names = [_UNPAINTED] * len(self.seats)
        self._heights = [_UNPAINTED] * len(self.seats)

    def paint_next(self) -> bool:
        """One name or one height, since both would make too long a pass. False if none differs."""
        shown = self._shown
        if self._stacks != shown.stacks:
            self._pick_the_nearest()
        for slot in range(len(self.seats)):
            seat = self.seats[slot]
            look, cards, was = seat, shown.stacks[seat], self._heights[slot]
            look |= (_HINTED if shown.hinted[seat] else 0) | (_AWAY if shown.away[seat] else 0)
            look |= _DANGER if cards <= LAST_CARDS else 0
            narrower = was == 10 != cards
            if look != self._names[slot] or narrower or cards > was >= 0:
                self._names[slot], self._heights[slot] = look, _UNPAINTED
                self._paint(slot, True, was)
                return True
            if cards != was:
                self._heights[slot] = cards
                self._paint(slot, False, was)
                return True
        return False

    def _pick_the_nearest(self) -> None:
        stacks, seats = self._shown.stacks, self.seats
        for seat in range(len(stacks)):
            if (
                stacks[seat] != self._stacks[seat]
                and seat != self._shown.seat
                and seat not in seats
            ):
                furthest = max(seats, key=lambda each: stacks[each])
                if stacks[seat] < stacks[furthest]:
                    seats[seats.index(furthest)] = seat
        self._stacks[:] = stacks

    def _paint(self, slot: int, name: bool, was: int) -> None:
        surface, shown, seat = self._surface, self._shown, self.seats[slot]
        x, y, height = self._x + slot * self._pitch, self._y, self._height
        edge, letter, width = surface.edge, surface.text_height, self._pitch - surface.gap
        cards, barred = shown.stacks[seat], height > letter + 2 * edge + 1
        top = y + (edge if barred else (height - letter) // 2)
        if width > 4 * letter:
            label, pad = shown.names[seat][:9], edge + surface.gap // 2 * 2
            after_name = x + pad + surface.measure(label) + edge + 1
            count_x = x + width - pad - surface.measure("00" if cards == 10 else "0")
            if not barred:
                count_x = min(count_x, after_name)  # or it might be taken for the next rival's
        else:
            label, pad = signs.symbol(seat), edge
            count_x = after_name = x + pad + surface.measure(label)
        # The bar tells the height too, so a long name has the number's room until it is urgent.
        crowded = barred and after_name > count_x and cards > LAST_CARDS
        if name:
            plate(surface, x, y, width, height)
            room = (width if crowded else count_x - x) - pad - edge
            surface.write(shortened(surface, label, room), x + pad, top)
            if shown.away[seat] or shown.hinted[seat]:
                ink = art.RED if shown.away[seat] else art.WHITE
                surface.fill(x + pad, top + letter - 1, letter * 2 // 3, 1, ink)
            return
        if not crowded:
            surface.write(str(cards), count_x, top)
        if cards <= LAST_CARDS and surface.gap:
            outline(surface, x, y, width, height)
        elif cards <= LAST_CARDS:
            surface.fill(x, y + height - 1, width - 1, 1, art.YELLOW)
        if barred:
            step = (width - 2 * pad) // 10
            left, top = x + (width - 10 * step + 1) // 2, top + letter + edge // 2
            for at in range(10) if was == _UNPAINTED else range(cards, was):
                ink = seat_colour(seat) if at < cards else art.GROUND
                length = step - 1 if step > 2 else step
                surface.fill(left + at * step, top, length, (height - letter) // 3, ink)
