"""Notices what is worth telling the player: a lost race, a rival's last cards, a finished pile."""

from __future__ import annotations

from ligretto import cues
from ligretto.play.notices import Notices, notice
from ligretto.play.rivals import LAST_CARDS, Rivals
from ligretto.play.shown import STALE, Shown
from ligretto.staging import words
from ligretto_core import moves
from ligretto_core.cards import NO_CARD
from ligretto_core.match import PLAYING
from ligretto_core.places import HAND, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld
    from ligretto_core.protocol.player import Player

_AFTER_A_FLIP_MS = 120


class Events(Shown):
    def __init__(self, handheld: Handheld, player: Player) -> None:
        super().__init__(handheld, player)
        self.notices = Notices(handheld, self.layout, self._names)
        self.rivals = Rivals(self._surface, self.layout, player, self._names)
        self._fruitless = True  # whether nothing has fitted in this pass through the hand
        # Races are told in the table's clock, which runs `_clock_ahead` of this board's own.
        self._granted = self._claimed = self._lost = NO_CARD
        self._claimed_at = self._clock_ahead = self._winner = 0

    def _note_move(self, move: int) -> None:
        player, seat, card = self._player, moves.seat(move), moves.card(move)
        ours, played = seat == player.seat, move & (moves.KIND | moves.REFUSED) == moves.PLAY
        if played:
            self._piles[card] = STALE  # it may have changed hands, and no more
        if played and not ours and self._surface.quick and self._phase == PLAYING:
            self._paint_latest_play()  # at once, before the rest of the table's step
        now = self._clock()
        if move & moves.REFUSED:
            if ours and player.match.phase == PLAYING:
                self._lose_race(card, now)
            return
        if played and not ours:
            self._granted, self._winner = card, seat
            self._clock_ahead = player.clock(now) - now & 0xFFFF
        if played and card % 10 == 9:
            self._tell(words.PILE_DONE, cues.PILE_DONE, now)
        if not ours and moves.place(move) != WASTE:
            self.rivals.note(seat)
            left = player.match.round.in_stack(seat)
            if 0 < left <= LAST_CARDS:
                self._tell(notice(words.LAST_CARDS, seat, left), cues.DANGER, now)

    def _note_claim(self, card: int) -> None:
        player, self._fruitless = self._player, False
        self._claimed, self._claimed_at = card, player.pending.clocks[player.pending.size - 1]

    def _note_flip(self, at: int) -> None:
        view, seat = self._player.view, self._player.seat
        self._fruitless &= not view.useful(seat, view.top(seat, WASTE))
        if view.top(seat, HAND) == NO_CARD:  # a pass has ended
            if self._fruitless:
                self.notices.post(words.NOTHING_IN_HAND, at, _AFTER_A_FLIP_MS)
            self._fruitless = True

    def _note_late_press(self, card: int, at: int) -> None:
        self._claimed, self._claimed_at = card, at + self._clock_ahead
        self._lose_race(card, at)

    def _lose_race(self, card: int, now: int) -> None:
        self._lost = card
        self._cues.give(cues.TOO_LATE, now)

    def _tell_of_lost_race(self, now: int) -> None:
        """Not at once, since the winner's time is known only after all of its packet is read."""
        card, self._lost = self._lost, NO_CARD
        player, event = self._player, words.JUST_TAKEN
        if card == self._granted == self._claimed:
            late_ms = self._claimed_at - player.cue_clock & 0xFFFF
            event = notice(words.TOO_LATE, self._winner, max(1, late_ms * (late_ms < 0x8000)))
        self.notices.post(event, now)

    def _tell(self, event: int, cue: tuple[int, ...], now: int) -> None:
        if self.notices.event & 15 != words.TOO_LATE:
            self.notices.post(event, now)
        if not self._cues.playing:
            self._cues.give(cue, now)
