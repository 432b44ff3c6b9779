"""What this device's players see and do. Their own moves show before the referee has answered."""

from __future__ import annotations

from ligretto_core import moves, rules
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.match import PLAYING, Match, make
from ligretto_core.protocol.claims import LONGEST_MS, STOP, Claims
from ligretto_core.ticks import age, later, since

PENDING_MAX = 8
GO = DECK_SIZE  # appears like a card: the sight of a round opening
_DRAWING_MS = 900  # a pile counts as on the screen by then, unless the screen says that it is


class Player:
    def __init__(self, has_screen: bool) -> None:
        self.match = Match(0)
        self.me = self.seat = 0  # our number among the members, and our own player's seat
        self.cut_off = False  # from any referee
        self.changes = 0  # goes up whenever there is something new to show
        self.has_news = False  # for the other devices
        self.pending = Claims(PENDING_MAX)
        self.view = self._hoped = rules.Round(0)  # the agreed round, with our claims on top
        self._drawing_ms = _DRAWING_MS * has_screen  # with none, a pile is seen once it is known
        self.latest = GO  # the card that last appeared in the view
        # The seat, counted from 1, that last played each card, and then each colour.
        self.played_by = bytearray(DECK_SIZE + 4)
        self.cue_clock = 1  # the table's clock when the latest agreed card was played
        self._shown_at = [0] * (GO + 1)  # when each card last appeared on this screen
        self._agreed = self._cue = GO  # the latest agreed card; and the latest, ours included
        self._clock_at_cue = 0
        self._peeking = False

    def restart(self, match: Match, me: int, now: int) -> None:
        """The whole match has been replaced, and nobody here saw its piles appear."""
        old = self.match
        self.match, self.me = match, me
        self.seat = match.seat_of(me)
        if match is old or match.identity != old.identity or not 0 < match.deal == old.deal:
            self.pending.clear()
        judged = match.judged[me] - old.judged[me] & 255
        for _ in range(judged if judged <= PENDING_MAX else 0):  # or else some were taken back
            self.pending.drop_first()
        self._hoped = rules.Round(match.round.seats, match.variant)
        self.played_by[:] = bytes(DECK_SIZE + 4)
        clock = self.clock(now)
        self._shown_at = [later(now, -LONGEST_MS)] * (GO + 1)
        self.set_clock_now(clock, now)
        self.look()

    def take_news(self) -> bool:
        news, self.has_news = self.has_news, False
        return news

    def touch(self, news: bool = False) -> None:
        """There is something new to show, and perhaps to tell."""
        self.changes += 1
        self.has_news |= news

    def set_cut_off(self, cut_off: bool) -> None:
        self.cut_off = cut_off
        self.touch(True)

    def look(self) -> None:
        """Bring the view up to date. A claim that no longer fits drops out: its card comes back."""
        match, pending = self.match, self.pending
        self.changes += 1
        self.view = match.round
        if (pending.size or self._peeking) and match.phase == PLAYING:
            self.view = self._hoped
            self.view.data[:] = match.round.data
            for at in range(pending.size):
                make(pending.moves[at], self.view)
            if self._peeking:
                self.view.flip(self.seat)

    def note(self, move: int, now: int) -> None:
        """The match has taken this move."""
        kind, card = move & (moves.KIND | moves.REFUSED), moves.card(move)
        piles = self.view.piles(card) if kind == moves.PLAY and self.view is self._hoped else -1
        if moves.is_claim(move) and moves.member(move) == self.me:
            self.pending.drop_first()
        self.look()
        if kind == moves.PLAY:
            self._agreed = card
            self.played_by[card] = self.played_by[DECK_SIZE + card // 10] = moves.seat(move) + 1
            # If we had played that card too, the pile has been on our screen since then.
            if piles < 0 or self.view.piles(card) > piles:
                self._appear(card, now)
        elif kind == moves.NEW_PHASE or kind == moves.NEW_TERM:
            self.set_clock_now(self.clock(now), now)
            self._appear(GO, now)

    def pile_shown(self, card: int, at: int) -> None:
        """The last pixel of this card, or of GO, reached the screen at that time."""
        if 0 < since(self._shown_at[card], at) <= _DRAWING_MS:
            self._shown_at[card] = at

    def can_act(self) -> bool:
        return self.match.phase == PLAYING and not self.cut_off and self.pending.size < PENDING_MAX

    def act(self, kind: int, seat: int, place: int, onto: int, pressed_at: int) -> bool:
        """Play, build or flip. False if the cards on this screen don't allow it."""
        if not self.can_act():
            return False
        view, hoped = self.view, self._hoped
        card = 0 if kind == moves.FLIP else view.top(seat, place)
        if view is not hoped:
            hoped.data[:] = view.data
        move = moves.claim(kind, self.me, seat, place, onto, card)
        if card == NO_CARD or not make(move, hoped):
            return False
        self.view = hoped
        clock = self.clock(pressed_at)
        self._send(move, self._reaction(card, pressed_at) if kind == moves.PLAY else 0, clock)
        if kind == moves.PLAY:
            self._appear(card, pressed_at)
            self._cue, self._clock_at_cue = card, clock
            self.played_by[card] = self.played_by[DECK_SIZE + card // 10] = seat + 1
        return True

    def peek(self, peeking: bool) -> None:
        """Show what a flip would turn up, and tell nobody: the key may yet mean something else."""
        self._peeking = peeking
        self.look()

    def request(self, kind: int, value: int, now: int) -> None:
        """Ask to pause, to resume or to set an option."""
        if self.match.identity and self.pending.size < PENDING_MAX:
            self._send(moves.claim(kind, self.me, self.seat, 0, 0, value), 0, self.clock(now))

    def clock(self, now: int) -> int:
        """The table's clock. It stands at the latest play, the cue, until this screen shows it."""
        return self._clock_at_cue + self._seen_for(self._cue, now) & 0xFFFF

    def set_cue(self, clock: int) -> None:
        """The latest agreed card was played at this time."""
        self._cue = self._agreed
        self._clock_at_cue = self.cue_clock = clock or 1

    def set_clock_now(self, clock: int, now: int) -> None:
        self._agreed, self._shown_at[GO] = GO, now
        self.set_cue(clock)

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
        return card != NO_CARD and self._seen_for(card, now) < within_ms

    def _appear(self, card: int, now: int) -> None:
        self.latest = card
        self._shown_at[card] = later(now, self._drawing_ms)

    def _seen_for(self, card: int, now: int) -> int:
        shown_at = self._shown_at[card]
        return 0 if -2 * _DRAWING_MS < since(now, shown_at) < 0 else age(now, shown_at)

    def _reaction(self, card: int, pressed_at: int) -> int:
        seen_for = self._seen_for(card - 1, pressed_at)
        return seen_for if seen_for < LONGEST_MS else LONGEST_MS

    def _send(self, move: int, reaction: int, clock: int) -> None:
        self.pending.add(move, reaction, clock)
        self.changes += 1
        self.has_news = True
