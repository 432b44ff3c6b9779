"""What this device's players see and do. Their own moves show before the referee has answered.

A screen gets it as `table.player`. It may use all that stands above "For the rest of the table".
"""

from __future__ import annotations

from ligretto_core import moves, rules
from ligretto_core.cards import DECK_SIZE, NO_CARD, colour
from ligretto_core.match import PLAYING, Match, make
from ligretto_core.table.packets import LONGEST_MS, STOP
from ligretto_core.ticks import age, later, since

# What came of `play`.
PLAYED = 1
MISFIT = 2
TOO_LATE = 3  # it did fit when the finger set off
NOT_NOW = 4  # no card lies there, or the round stands still

GO = DECK_SIZE  # appears like a card: the sight of a round opening
PENDING_MAX = 8
_ROOM = PENDING_MAX + 2  # for a pause and its end, however many moves wait
_JUST_TAKEN_MS = 600
_DRAWING_MS = 900  # a pile counts as on the screen by then, unless the screen says that it is


class Player:
    def __init__(self, has_screen: bool) -> None:
        self.match = Match(0)
        self.view = self._hoped = rules.Round(0)  # the agreed round, with our claims on top
        self.me = self.seat = 0  # our number among the members, and our own player's seat
        self.cut_off = False  # from any referee
        self.changes = 0  # goes up whenever there is something new to show
        self.latest = GO  # the card that last appeared in the view
        # The seat, counted from 1, that last played each card, and then each colour.
        self.played_by = bytearray(DECK_SIZE + 4)

        self.pending = Claims(_ROOM)
        self.has_news = False  # for the other devices
        self.cue_clock = 1  # the table's clock when the latest agreed card was played
        self._drawing_ms = _DRAWING_MS if has_screen else 0
        self._shown_at = [0] * (GO + 1)  # when each card last appeared on this screen
        self._agreed = GO  # the latest agreed card
        self._cue, self._clock_at_cue = GO, 0  # the latest card, ours included
        self._earlier_cue, self._clock_at_earlier_cue = GO, 0  # before the latest agreed card
        self._tried, self._clock_at_try = NO_CARD, 0  # our own seat's latest play
        self._peeking = False

    def can_act(self) -> bool:
        return self.match.phase == PLAYING and not self.cut_off and self.pending.size < PENDING_MAX

    def play(self, place: int, at: int) -> int:
        """Our card goes to the centre, in the view at once. `at` is the time of the press.

        The referee may still refuse a play that was PLAYED: a rival was quicker. The table's
        watchers then hear of it, and the card comes back.
        """
        if self.act(moves.PLAY, self.seat, place, 0, at):
            return PLAYED
        card = self.view.top(self.seat, place)
        if card == NO_CARD or not self.can_act():
            return NOT_NOW
        if self._seen_for(card, at) >= _JUST_TAKEN_MS:
            return MISFIT
        self._tried = card
        self._clock_at_try = self._clock_at_earlier_cue + self._seen_for(self._earlier_cue, at)
        return TOO_LATE

    def beaten_by(self, card: int) -> int:
        """After a play of ours was too late or refused: the rival's seat, or -1 if unknown."""
        seat = self.played_by[card] - 1
        return -1 if seat == self.seat else seat

    def late_ms(self, card: int) -> int:
        """And by how much, or 0 if unknown. Ask after `Table.step`, and not from a watcher."""
        if card != self._tried or card != self._agreed or self.beaten_by(card) < 0:
            return 0
        late_ms = self._clock_at_try - self.cue_clock & 0xFFFF
        return late_ms if 0 < late_ms < 0x8000 else 1

    def build(self, place: int, onto: int, at: int) -> bool:
        return self.act(moves.BUILD, self.seat, place, onto, at)

    def flip(self, at: int) -> bool:
        return self.act(moves.FLIP, self.seat, 0, 0, at)

    def pause(self, at: int) -> None:
        self.request(moves.PAUSE, 0, at)

    def resume(self, at: int) -> None:
        self.request(moves.RESUME, 0, at)

    def set_variant(self, variant: bool, at: int) -> None:
        self.request(moves.SET_VARIANT, int(variant), at)

    def set_limit(self, rounds: int, at: int) -> None:
        self.request(moves.SET_LIMIT, rounds, at)

    def act(self, kind: int, seat: int, place: int, onto: int, pressed_at: int) -> bool:
        """Play, build or flip for any seat of ours. False if the view forbids it."""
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
            if seat == self.seat:
                self._tried, self._clock_at_try = card, clock
            self.played_by[card] = self.played_by[DECK_SIZE + colour(card)] = seat + 1
        return True

    def peek(self, peeking: bool) -> None:
        """Show what a flip would turn up, and tell nobody: the key may yet mean something else."""
        self._peeking = peeking
        self.look()

    def pile_shown(self, card: int, at: int) -> None:
        """The last pixel of this card, or of GO, reached the screen at that time."""
        if 0 < since(self._shown_at[card], at) <= _DRAWING_MS:
            self._shown_at[card] = at

    def touch(self, news: bool = False) -> None:
        """There is something new to show, and perhaps to tell."""
        self.changes += 1
        if news:
            self.has_news = True

    # For the rest of the table

    def restart(self, match: Match, me: int, now: int) -> None:
        """The whole match has been replaced, and nobody here saw its piles appear."""
        old = self.match
        self.match, self.me = match, me
        self.seat = match.seat_of(me)
        if match is old or match.identity != old.identity or not 0 < match.deal == old.deal:
            self.pending.size = 0
        judged = match.judged[me] - old.judged[me] & 255
        for _ in range(judged if judged <= _ROOM else 0):  # or else some were taken back
            self.pending.drop_first()
        if match.round.seats != self._hoped.seats:  # a small heap may have no gap for a new one
            self._hoped = rules.Round(match.round.seats)
        self._hoped.variant = match.variant
        self.played_by[:] = bytes(DECK_SIZE + 4)
        self._cue_afresh(now)
        self._shown_at[:GO] = [later(now, -LONGEST_MS)] * GO
        self.look()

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
        kind, card = moves.kind(move), moves.card(move)
        played = kind == moves.PLAY and not moves.refused(move)
        piles = self.view.piles(card) if played and self.view is self._hoped else -1
        if moves.is_claim(move) and moves.member(move) == self.me:
            self.pending.drop_first()
        self.look()
        if played:
            self._agreed = card
            self._earlier_cue, self._clock_at_earlier_cue = self._cue, self._clock_at_cue
            self.played_by[card] = self.played_by[DECK_SIZE + colour(card)] = moves.seat(move) + 1
            # If we had played that card too, the pile has been on our screen since then.
            if piles < 0 or self.view.piles(card) > piles:
                self._appear(card, now)
        elif kind == moves.NEW_PHASE or kind == moves.NEW_TERM:
            self._cue_afresh(now)
            self._appear(GO, now)

    def request(self, kind: int, value: int, now: int) -> None:
        """Ask to pause, to resume or to set an option. No pause takes the place of its own end."""
        room = _ROOM if kind == moves.RESUME else _ROOM - 1
        if self.match.identity and self.pending.size < room:
            self._send(moves.claim(kind, self.me, self.seat, 0, 0, value), 0, self.clock(now))

    def clock(self, now: int) -> int:
        """The table's clock. It stands at the latest play, the cue, until this screen shows it."""
        return self._clock_at_cue + self._seen_for(self._cue, now) & 0xFFFF

    def set_cue(self, clock: int) -> None:
        """The latest agreed card was played at this time."""
        self._cue = self._agreed
        self._clock_at_cue = self.cue_clock = clock or 1

    def _cue_afresh(self, now: int) -> None:
        """The clock runs on from this moment, as if GO were the latest card."""
        clock = self.clock(now)
        self._agreed, self._shown_at[GO] = GO, now
        self.set_cue(clock)

    def answer(self, card: int, now: int) -> int:
        """The least time that a claim from here for this card could carry, or -1 if unknown."""
        pending = self.pending
        if card == STOP:
            return pending.clocks[0] if pending.size else self.clock(now)
        for at in range(pending.size):
            move = pending.moves[at]
            if moves.kind(move) == moves.PLAY and moves.card(move) == card:
                return pending.reactions[at]
        return self._reaction(card, now) if self.view.fits(card) else -1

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


class Claims:
    """A device's claims that the referee has yet to judge, oldest first."""

    def __init__(self, room: int) -> None:
        self.size = 0
        self.moves = [0] * room
        self.reactions = [0] * room  # from the pile's appearing on that screen to the press
        self.clocks = [0] * room  # the table's clock at the press

    def add(self, move: int, reaction: int, clock: int) -> None:
        at = self.size
        self.moves[at] = move
        self.reactions[at] = reaction
        self.clocks[at] = clock
        self.size = at + 1

    def drop_first(self) -> None:
        size, self.size = self.size, 0
        for at in range(1, size):
            self.add(self.moves[at], self.reactions[at], self.clocks[at])
