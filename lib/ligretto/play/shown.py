"""The cards that the play screen shows now. Each method mends one, and says whether it differed."""

from __future__ import annotations

from ligretto.play import controls, painter
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.match import PLAYING
from ligretto_core.protocol.player import GO
from ligretto_core.rules import STACK, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld
    from ligretto_core.protocol.player import Player

STALE = 0xFF  # no centre has so many piles, so such a cell is looked at again


class Shown:
    def __init__(self, handheld: Handheld, player: Player) -> None:
        from ligretto.staging.layout import lay_out
        from ligretto.staging.words import names

        self._surface, self._player = handheld.surface, player
        self._cues, self._clock = handheld.cues, handheld.clock
        self._surface.clear()
        self.controls = controls.Controls(player, handheld.kit.keys)
        self._names = names(handheld, player.match)
        self.layout = lay_out(self._surface, player.match.round.row_size, len(self._names) - 1)
        self.painter = painter.Painter(self._surface, self.layout, player.seat, self._names)
        self._phase = self.cursor = -1
        self._locked = False
        self.cards = [painter.UNPAINTED] * (WASTE + 1)
        self.cells = bytearray(DECK_SIZE)
        self._piles = bytearray(DECK_SIZE)
        self._stack = painter.UNPAINTED
        self._dimmed = 0  # a bit for each place that the tutorial isn't pointing at

    def _paint_cursor(self) -> bool:
        was, self.cursor = self.cursor, self.controls.cursor
        if was == self.cursor and self._locked == self.controls.locked:
            return False
        self._locked = self.controls.locked
        if 0 <= was != self.cursor:
            self.painter.cursor(was, False)
            self._show()
        self.painter.cursor(self.cursor, True, self._locked)
        return True

    def _paint_card(self, place: int, card: int) -> bool:
        player = self._player
        look = card = card if self._phase >= PLAYING else NO_CARD
        if card != NO_CARD:
            view, seat = player.view, player.seat
            if view.variant and STACK < place < WASTE and view.covers(seat, card):
                look |= painter.COVERING
            if player.match.seats[seat].hints and not view.fits(card):
                buildable = place in (STACK, WASTE) and view.build_place(seat, card)
                look |= 0 if buildable else painter.DIMMED
            look |= (self._dimmed >> place & 1) * painter.DIMMED
        was = self.cards[place]
        if look == was:
            return False
        self.cards[place] = look
        self.painter.card(place, look, was)
        self._cues.light_key(place, NO_CARD if look & painter.DIMMED else card)
        return True

    def _paint_latest_play(self) -> bool:
        """It goes ahead of the search for other changes, since somebody is racing for it."""
        card = self._player.latest
        if card == GO or not self._paint_cell(card):
            return False
        if card % 10:
            self._paint_cell(card - 1)
        return True

    def _paint_cell(self, card: int) -> bool:
        player = self._player
        piles = self._piles[card] = player.view.data[card] if self._phase >= PLAYING else 0
        owner = player.played_by[card]
        look = piles and min(piles, painter.MANY_PILES) | owner << 4
        differs = look != self.cells[card]
        if differs:
            self.painter.cell(card, look)
            self.cells[card] = look
            self._show()
        if piles:
            player.pile_shown(card, self._clock())  # a race is timed from the last pixel
            if differs and owner and self.layout.marks_x:
                self.painter.last_player(card // 10, player.played_by[DECK_SIZE + card // 10] - 1)
        return differs

    def _paint_stack(self) -> bool:
        was, self._stack = self._stack, self._player.view.in_stack(self._player.seat)
        if was != self._stack:
            self.painter.own_stack(self._stack, was)
        return was != self._stack

    def _show(self) -> None:
        if not self._surface.fresh:  # a fresh screen shows only when it is whole
            self._surface.show()
