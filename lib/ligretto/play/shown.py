"""What the play screen shows now. Each method mends one part, and says whether it differed."""

from __future__ import annotations

from ligretto.play import controls, painter
from ligretto.play.layout import Layout
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.match import PLAYING
from ligretto_core.protocol.player import GO
from ligretto_core.rules import STACK, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld
    from ligretto_core.protocol.player import Player

UNPAINTED = 0xF0FF
STALE = 0xFF  # no centre has so many piles, so such a cell is looked at again


class Shown:
    def __init__(self, handheld: Handheld, player: Player) -> None:
        self._canvas, self._player = handheld.canvas, player
        self._cues, self._clock = handheld.cues, handheld.clock
        self._canvas.clear()
        self.controls = controls.Controls(player, handheld.kit.keys)
        self.layout = Layout(self._canvas, player.match.round.row_size)
        self._painter = painter.Painter(self._canvas, self.layout, player.seat)
        self._phase = -1
        self.cards = [UNPAINTED] * (WASTE + 1)
        self.cells = bytearray(DECK_SIZE)
        self._piles = bytearray(DECK_SIZE)
        self._stacks = [UNPAINTED] * len(player.match.seats)
        self.notice = ""
        self.cursor = -1
        self._ours = bytearray(DECK_SIZE)  # whether the last of each card to land was ours

    def _paint_cursor(self) -> bool:
        if self.cursor == self.controls.cursor:
            return False
        if self.cursor < 0:
            self.cursor = self.controls.cursor
            self._painter.cursor(self.cursor, True)
        else:
            self._painter.cursor(self.cursor, False)
            self.cursor = -1
        return True

    def _paint_card(self, place: int) -> bool:
        player = self._player
        view, seat = player.view, player.seat
        look = card = view.top(seat, place) if self._phase >= PLAYING else NO_CARD
        if card != NO_CARD:
            if self.controls.locked and place == self.controls.locked_place:
                look |= painter.CROSSED
            if view.variant and STACK < place < WASTE and view.covers(seat, card):
                look |= painter.COVERING
            if player.match.seats[seat].hints and not view.fits(card):
                buildable = place in (STACK, WASTE) and view.build_place(seat, card)
                look |= 0 if buildable else painter.DIMMED
        was = self.cards[place]
        if look == was:
            return False
        self.cards[place] = look
        self._painter.card(place, look, was)
        self._cues.light_key(place, NO_CARD if look & painter.DIMMED else card)
        return True

    def _paint_latest_play(self) -> bool:
        """Its three small changes go in one pass, and ahead of the 2 ms search for others."""
        card = self._player.latest
        if self._canvas.fresh or card == GO or not self._paint_cell(card):
            return False
        if card % 10:
            self._paint_cell(card - 1)
        self._paint_stack(self._player.seat)
        return True

    def _paint_cell(self, card: int) -> bool:
        player = self._player
        piles = player.view.data[card] if self._phase >= PLAYING else 0
        look = min(piles, painter.MANY_PILES)
        if piles:
            look |= self._ours[card]
        self._piles[card] = piles
        differs = look != self.cells[card]
        if differs:
            self._painter.cell(card, look, self.cells[card])
            self.cells[card] = look
            if not self._canvas.fresh:
                self._canvas.show()
        if piles:
            player.pile_shown(card, self._clock())  # a race is timed from the last pixel
        return differs

    def _paint_stack(self, seat: int) -> bool:
        player = self._player
        match, own = player.match, player.seat
        look, was = player.view.in_stack(seat), self._stacks[seat]
        if seat != own:
            rival = match.seats[seat]
            look |= (match.away >> rival.owner & 1) * painter.AWAY | rival.hints * painter.HINTED
        if look == was or (self.notice and seat != own and not self._canvas.tall):
            return False
        self._stacks[seat] = look
        if seat == own:
            self._painter.own_stack(look)
        else:
            self._painter.rival(seat - (seat > own), len(match.seats) - 1, seat, look, was)
        return True
