"""The rivals' stacks. When there is no room for all, it shows those who are nearest to winning."""

from __future__ import annotations

from ligretto.screen import art
from ligretto.screen.plates import outline, plate, shortened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.surface import Surface
    from ligretto.staging.layout import Layout
    from ligretto_core.protocol.player import Player

LAST_CARDS = 3
# How a rival looks is the height of their stack, with these bits and then their seat on top.
_HINTED = 16
_AWAY = 32
_DANGER = 64
_UNPAINTED = -1
_NAME_ALONE = 15  # in place of the height, until that is painted too


class Rivals:
    def __init__(self, surface: Surface, layout: Layout, player: Player, names: list[str]) -> None:
        self._surface, self._player, self._names = surface, player, names
        self._x, self._y, self._pitch, self._height, shown = layout.rivals
        rivals = [seat for seat in range(len(names)) if seat != player.seat]
        self.seats = rivals[:shown]
        self._looks = [_UNPAINTED] * len(self.seats)
        for seat in rivals:
            self.note(seat)

    def note(self, seat: int) -> None:
        """This rival's stack may have shrunk."""
        if seat not in self.seats:
            in_stack = self._player.match.round.in_stack
            furthest = max(self.seats, key=in_stack)
            if in_stack(seat) < in_stack(furthest):
                self.seats[self.seats.index(furthest)] = seat

    def covered(self) -> None:
        self._looks = [_UNPAINTED] * len(self.seats)

    def paint_next(self) -> bool:
        match = self._player.match
        for slot in range(len(self.seats)):
            seat = self.seats[slot]
            rival, cards = match.seats[seat], self._player.view.in_stack(seat)
            look = seat << 8 | (match.away >> rival.owner & 1) * _AWAY | rival.hints * _HINTED
            look |= (cards <= LAST_CARDS) * _DANGER | cards
            if look != self._looks[slot]:
                x = self._x + slot * self._pitch
                self._looks[slot] = self._paint(x, look, self._looks[slot])
                return True
        return False

    def _paint(self, x: int, look: int, was: int) -> int:
        """The name or else the height, since both would make too long a pass. Returns the look."""
        surface, y, height, seat, cards = self._surface, self._y, self._height, look >> 8, look & 15
        edge, letter, width = surface.edge, surface.text_height, self._pitch - surface.gap
        named, barred = width > 4 * letter, height > letter + 2 * edge + 1
        pad = edge + surface.gap // 2 * 2 * named
        top = y + (edge if barred else (height - letter) // 2)
        label = self._names[seat][: 9 if named else 1]
        after_name = x + pad + surface.measure(label) + (edge + 1) * named
        count_x = x + width - pad - surface.measure("0") * (1 + (cards == 10))
        if not (named and (barred or after_name > count_x)):
            count_x = after_name  # or it might be taken for the next rival's
        # The bar tells the height too, so a long name has the number's room until it is urgent.
        crowded = barred and after_name > count_x and not look & _DANGER
        if (look ^ was) >> 4 or was & 15 == 10:
            plate(surface, x, y, width, height)
            room = (width if crowded else count_x - x) - pad - edge
            surface.write(shortened(surface, label, room), x + pad, top)
            if look & (_HINTED | _AWAY):
                colour = art.RED if look & _AWAY else art.WHITE
                surface.fill(x + pad, top + letter - 1, letter * 2 // 3, 1, colour)
            return look | _NAME_ALONE
        if not crowded:
            surface.write(str(cards), count_x, top)
        if look & _DANGER:
            if surface.gap:
                outline(surface, x, y, width, height)
            else:
                surface.fill(x, y + height - 1, width - 1, 1, art.YELLOW)
        if barred:
            step = (width - 2 * pad) // 10
            thick, left = (height - letter) // 3, x + (width - 10 * step + 1) // 2
            for at in range(10) if was & 15 == _NAME_ALONE else range(cards, was & 15):
                colour = art.PLAYERS + seat % art.PLAYER_COLOURS if at < cards else art.GROUND
                surface.fill(
                    left + at * step, top + letter + edge // 2, step - (step > 2), thick, colour
                )
        return look
