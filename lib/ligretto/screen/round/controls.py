"""Turns key presses into a round's actions."""

from __future__ import annotations

from ligretto import keys
from ligretto_core.rules import STACK, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.kit import KeySource
    from ligretto.play.round import Round


class Controls:
    def __init__(self, round_: Round, source: KeySource) -> None:
        self.cursor = STACK
        self.undecided = False  # B is down, and held for a second it will mean a pause
        self._round, self._source = round_, source
        self._places = round_.describe().places

    def press(self, key: str, at: int) -> None:
        round_, places = self._round, self._places
        if self.undecided:
            self._decide(key != keys.MENU, at)
        if key == keys.A:
            round_.play(self.cursor, at)
        elif key == keys.B and self._holding_b():
            self.undecided = round_.begin_flip(at)
        elif key == keys.B:
            round_.flip(at)
        elif key == keys.RIGHT:
            self.cursor = places[(places.index(self.cursor) + 1) % len(places)]
        elif key == keys.LEFT:
            self.cursor = places[places.index(self.cursor) - 1]
        elif key == keys.UP:
            self.cursor = STACK
        elif key == keys.DOWN:
            self.cursor = WASTE
        elif key == keys.MENU:
            round_.pause(at)
        elif key in keys.CARD_KEYS and keys.CARD_KEYS.index(key) in places:
            self.play(keys.CARD_KEYS.index(key), at)

    def play(self, place: int, at: int) -> None:
        """A card's own key, or a finger on it."""
        self.cursor = place
        self._round.play(place, at)

    def wait_for_b(self, now: int) -> None:
        if not self._holding_b():
            self._decide(True, now)

    def _holding_b(self) -> bool:
        return getattr(self._source, "holding_b", False)  # an owner's own keys needn't say

    def _decide(self, flips: bool, at: int) -> None:
        self.undecided = False
        self._round.end_flip(flips, at)
