"""What this device's players see and do. Their own moves show before the referee has answered."""

from __future__ import annotations

from ligretto_core import moves, rules
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.claims import LONGEST_MS, STOP, Claims
from ligretto_core.match import PLAYING
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match
    from ligretto_core.table import Table

PENDING_MAX = 8


class Player:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.pending = Claims(PENDING_MAX)
        self.view = self._hoped = rules.Round(0)  # the agreed round, with our claims on top
        self.landed_at = [0] * DECK_SIZE  # when each card last appeared in the centre here
        self.clock_offset = 0

    def restart(self, old: Match, now: int) -> None:
        """The whole match has been replaced, and nobody here saw its piles appear."""
        match, me = self._table.match, self._table.me
        if match is old or match.identity != old.identity or not 0 < match.deal == old.deal:
            self.pending.size = 0
        judged = match.judged[me] - old.judged[me] & 255
        for _ in range(judged if judged <= PENDING_MAX else 0):  # or else some were taken back
            self.pending.drop_first()
        self._hoped = rules.Round(match.round.seats, match.variant)
        self.landed_at = [later(now, -LONGEST_MS)] * DECK_SIZE
        self.look()

    def look(self) -> None:
        """Bring the view up to date. A claim that no longer fits drops out: its card comes back."""
        match, pending = self._table.match, self.pending
        self._table.changes += 1
        self.view = match.round
        if pending.size and match.phase == PLAYING:
            self.view = self._hoped
            self.view.data[:] = match.round.data
            for at in range(pending.size):
                moves.make(pending.moves[at], self.view)

    def note(self, move: int, now: int) -> None:
        """The match has taken this move."""
        if not moves.is_claim(move):
            return
        if moves.member(move) == self._table.me:
            self.pending.drop_first()
        elif move & (moves.KIND | moves.REFUSED) == moves.PLAY:
            self.landed_at[moves.card(move)] = now

    def can_act(self) -> bool:
        table = self._table
        return table.match.phase == PLAYING and not (table.orphan or self.pending.full())

    def act(self, kind: int, seat: int, place: int, onto: int, pressed_at: int) -> bool:
        """Play, build or flip. False if the cards on this screen don't allow it."""
        if not self.can_act():
            return False
        card = 0 if kind == moves.FLIP else self.view.top(seat, place)
        if self.view is not self._hoped:
            self._hoped.data[:] = self.view.data
        move = moves.claim(kind, self._table.me, seat, place, onto, card)
        if card == NO_CARD or not moves.make(move, self._hoped):
            return False
        self.view = self._hoped
        reaction = 0
        if kind == moves.PLAY:
            reaction = self._reaction(card, pressed_at)
            self.landed_at[card] = pressed_at
        self._send(move, reaction, pressed_at)
        return True

    def request(self, kind: int, value: int, now: int) -> None:
        """Ask to pause, to resume or to set an option."""
        table = self._table
        if table.seated and not self.pending.full():
            self._send(moves.claim(kind, table.me, table.seat, 0, 0, value), 0, now)

    def clock(self, now: int) -> int:
        """The table's clock: the referee's, as late as its news reaches this screen."""
        return (now & 0xFFFF) + self.clock_offset & 0xFFFF

    def answer(self, card: int, now: int) -> int:
        """The least time that a claim from here for this card could carry, or -1 if unknown."""
        pending = self.pending
        if card == STOP:
            return pending.clocks[0] if pending.size else self.clock(now)
        for at in range(pending.size):
            move = pending.moves[at]
            if move & moves.KIND == moves.PLAY and moves.card(move) == card:
                return pending.reactions[at]
        return self._reaction(card, now) if self.view.fits(card) else -1

    def just_taken(self, card: int, now: int, within_ms: int) -> bool:
        """Whether a card like this one went to the centre a moment ago."""
        return card != NO_CARD and age(now, self.landed_at[card]) < within_ms

    def _reaction(self, card: int, pressed_at: int) -> int:
        appeared = self.landed_at[card - 1]
        if -1000 < since(pressed_at, appeared) < 0:
            return 0  # the press came while the pile was being drawn
        return min(age(pressed_at, appeared), LONGEST_MS)

    def _send(self, move: int, reaction: int, pressed_at: int) -> None:
        self.pending.add(move, reaction, self.clock(pressed_at))
        self._table.changes += 1
        self._table.hurry()
