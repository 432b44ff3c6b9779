"""Turns key presses into moves."""

from __future__ import annotations

from ligretto.keys import CARD_KEYS, DOWN, LEFT, MENU, RIGHT, UP, A, B
from ligretto_core import moves
from ligretto_core.cards import NO_CARD
from ligretto_core.rules import STACK, WASTE
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.kit import KeySource
    from ligretto_core.protocol.player import Player

# What came of a press.
NOTHING = 0
FLIPPED = 1
PLAYED = 2
MISFIT = 3
TOO_LATE = 4

_LOCK_MS = 700
_LOCKS_MAX = 5
_FORGIVEN_MS = 4000
_JUST_TAKEN_MS = 600


class Controls:
    def __init__(self, player: Player, source: KeySource) -> None:
        self.cursor = STACK
        self.card = NO_CARD  # the last that was pressed
        self.locked = False
        self.unlocks_at = 0
        self._player = player
        self._misfits = 0
        self._source = source
        self._peeking = False

    def step(self, now: int) -> bool:
        """True when a lock has just ended."""
        if self._peeking and not self._holding_b():
            self._stop_peeking(True, now)
        unlocks = self.locked and since(now, self.unlocks_at) >= 0
        self.locked &= not unlocks
        return unlocks

    def press(self, key: str, at: int) -> int:
        player = self._player
        last_in_row = player.match.round.row_size
        if self._peeking:
            self._stop_peeking(key != MENU, at)
        if key == B and self._holding_b() and self.usable(at):
            self._peeking = True  # held for a second, it pauses instead
            player.peek(True)
            return FLIPPED
        if key == B:
            return self._flip(at)
        if key == A:
            return self._play(at)
        if key == RIGHT:
            self.cursor = WASTE if self.cursor == last_in_row else (self.cursor + 1) % (WASTE + 1)
        elif key == LEFT:
            self.cursor = last_in_row if self.cursor == WASTE else (self.cursor - 1) % (WASTE + 1)
        elif key == UP:
            self.cursor = STACK
        elif key == DOWN:
            self.cursor = WASTE
        elif key == MENU:
            player.request(moves.PAUSE, 0, at)
        elif not last_in_row < CARD_KEYS.index(key) < WASTE:
            self.cursor = CARD_KEYS.index(key)
            return self._play(at)
        return NOTHING

    def _holding_b(self) -> bool:
        return getattr(self._source, "holding_b", False)  # an owner's own keys needn't say

    def _stop_peeking(self, flip: bool, at: int) -> None:
        self._peeking = False
        self._player.peek(False)
        if flip:
            self._flip(at)

    def usable(self, at: int) -> bool:
        if self.locked and since(at, self.unlocks_at) >= 0:
            self.locked = False
        return not self.locked and self._player.can_act()

    def _flip(self, at: int) -> int:
        player = self._player
        if self.usable(at) and player.act(moves.FLIP, player.seat, 0, 0, at):
            return FLIPPED
        return NOTHING

    def _play(self, at: int) -> int:
        player = self._player
        seat, place = player.seat, self.cursor
        card = self.card = player.view.top(seat, place)
        if card == NO_CARD:
            return self._flip(at)  # the empty waste shows the hand's back
        if not self.usable(at):
            return NOTHING
        if player.act(moves.PLAY, seat, place, 0, at):
            return PLAYED
        if player.just_taken(card, at, _JUST_TAKEN_MS):
            return TOO_LATE  # it did fit when the finger set off, so this costs nothing
        if player.act(moves.BUILD, seat, place, player.view.build_place(seat, card), at):
            return PLAYED
        # One slip costs little, and each that follows soon costs more: mashing loses to looking.
        soon = self._misfits and age(at, self.unlocks_at) < _FORGIVEN_MS
        self._misfits = min(self._misfits + 1, _LOCKS_MAX) if soon else 1
        self.locked = True
        self.unlocks_at = later(at, self._misfits * _LOCK_MS)
        return MISFIT
