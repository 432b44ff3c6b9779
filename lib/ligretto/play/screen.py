"""The play screen. It compares the table with what it shows, and mends one difference a pass."""

from __future__ import annotations

from ligretto import cues, keys
from ligretto.canvas import GREEN, RED, WHITE, YELLOW
from ligretto.play import controls, painter
from ligretto.play.layout import Layout
from ligretto_core import moves
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.match import COUNTDOWN, COUNTDOWN_MS, DEALT, JAMMED, PLAYING
from ligretto_core.player import GO
from ligretto_core.rules import STACK, WASTE
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ligretto.app import App
    from ligretto_core.table import Table

_UNPAINTED = 0xF0FF
_STALE = 0xFF  # no centre has so many piles, so such a cell is looked at again
_TOO_LATE_MS = 1200


class PlayScreen:
    def __init__(self, app: App, table: Table, say: Callable[[str], str]) -> None:
        canvas, cue = app.canvas, app.cues
        self.controls = controls.Controls(table, app.kit.keys)
        self._clock = app.clock
        self.advice = ""  # shown in the notice's line while nothing more urgent is
        self._canvas = canvas
        self._table = table
        self._cue = cue
        self.layout = Layout(canvas, table.match.round.row_size)
        self._painter = painter.Painter(canvas, self.layout, table.seat)
        # The language file leaves memory with the menus, so the round's words are fetched now.
        self._words = {
            DEALT: say("THEY WENT ON") if table.finder.went_on else say("A PLAY B FLIP"),
            PLAYING: say("LIGRETTO!"),
            JAMMED: say("JAM! SHIFTING"),
        }
        self._no_fit, self._too_late = say("DOESN'T FIT"), say("TOO LATE!")
        self._no_link, self._dead = say("LINK LOST..."), say("NO MORE MOVES")
        # What the screen shows now.
        self.cards = [_UNPAINTED] * (WASTE + 1)
        self.cells = bytearray(DECK_SIZE)
        self._piles = bytearray(DECK_SIZE)
        self._stacks = [_UNPAINTED] * len(table.match.seats)
        self.notice = ""
        self.cursor = -1
        self._count = 0
        # What it should show, beyond the table's cards.
        self._ours = bytearray(DECK_SIZE)  # whether the last of each card to land was ours
        self._late = False
        self._late_until = self._phase_began = 0
        self._phase = self._seen = -1
        self._busy = True
        self._work = self._paint_for_ever()
        self._now = 0

    def press(self, key: str, at: int) -> bool:
        """True if the answer is on the screen already."""
        table, control = self._table, self.controls
        place = keys.CARD_KEYS.index(key) if key in keys.CARD_KEYS else control.cursor
        card = table.player.view.top(table.seat, place)
        outcome = control.press(key, at)
        self._seen = -1
        if outcome == controls.PLAYED:
            self._ours[card] = painter.OURS
            self._cue.give(cues.PLAY, at)
        elif outcome == controls.FLIPPED:
            self._cue.give(cues.FLIP, at)
            # Nobody races a flip, so it is drawn before the table hears of it.
            if not self._canvas.fresh and self._paint_card(WASTE):
                self._canvas.show()
                return True
        elif outcome == controls.MISFIT:
            self._cue.give(cues.MISFIT, at)
        elif outcome == controls.TOO_LATE:
            self._lose_race(at)
        return False

    def note(self, move: int, now: int) -> None:
        """The table has taken this move."""
        if move & moves.KIND != moves.PLAY:
            return
        ours, card = moves.seat(move) == self._table.seat, moves.card(move)
        if move & moves.REFUSED:
            if ours and self._table.match.phase == PLAYING:
                self._lose_race(now)
            return
        if self._ours[card] != ours * painter.OURS:
            self._ours[card] = ours * painter.OURS
            self._piles[card] = _STALE

    def redraw(self) -> None:
        self._seen = -1

    def draw(self, now: int) -> bool:
        """Paint at most one thing. False once the screen is up to date."""
        control = self.controls
        if control.locked and since(now, control.unlocks_at) >= 0:
            control.locked, self._seen = False, -1
        control.step(now)
        if self._late and since(now, self._late_until) >= 0:
            self._late, self._seen = False, -1
        if self._busy or self._seen != self._table.changes or self._phase == COUNTDOWN:
            self._now = now
            self._busy = next(self._work)
            if self._busy != self._canvas.fresh:  # a fresh screen shows only when it is whole
                self._canvas.show()
        return self._busy

    def _lose_race(self, now: int) -> None:
        self._late, self._late_until = True, later(now, _TOO_LATE_MS)
        self._cue.give(cues.TOO_LATE, now)

    def _paint_for_ever(self) -> Iterator[bool]:
        """Yields True after painting something, and False when nothing is left to paint.

        One generator lasts the round, since starting one allocates.
        """
        table, paint = self._table, self._painter
        paint.labels()
        for card in range(DECK_SIZE):
            paint.cell(card, 0, 0)
        while True:
            self._seen = table.changes
            if self._phase != table.match.phase:
                self._phase, self._phase_began = table.match.phase, self._now
            while self._paint_countdown() or self._paint_cursor():
                yield True
            for place in self.layout.places:
                if self._paint_card(place):
                    yield True
            if self._phase == table.match.phase:
                table.player.pile_shown(GO, self._clock())
            if self._paint_latest_play():
                yield True
            shown, wanted = self._piles, table.player.view.data
            for card in range(DECK_SIZE):
                if shown[card] != wanted[card] and self._paint_cell(card):
                    yield True
            if self._seen == table.changes:  # what changed no pixel has been seen too
                table.player.pile_shown(table.player.latest, self._clock())
            text = self._wanted_notice()
            if text != self.notice:
                self.notice = text
                for part in range(painter.NOTICE_PARTS):
                    paint.notice(text, part, self._notice_colour(text))
                    yield True
                for seat in range(0 if self._canvas.tall else len(self._stacks)):
                    self._stacks[seat] = _UNPAINTED  # the notice has covered them
            for seat in range(len(self._stacks)):
                if self._paint_stack(seat):
                    yield True
            if self._seen == table.changes:
                yield False

    def _paint_countdown(self) -> bool:
        count = 0
        if self._phase == COUNTDOWN:
            count = max(1, 3 - age(self._now, self._phase_began) * 3 // COUNTDOWN_MS)
        if count == self._count:
            return False
        self._count = count
        self._painter.countdown(count)
        self._cue.give(cues.COUNT if count else cues.GO, self._now)
        if not count:  # the number covered cells 4 to 6
            for card in range(DECK_SIZE):
                if 3 <= card % 10 <= 5:
                    self._piles[card] = self.cells[card] = _STALE
        return True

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
        table = self._table
        view, seat = table.player.view, table.seat
        look = card = view.top(seat, place) if self._phase >= PLAYING else NO_CARD
        if card != NO_CARD:
            if self.controls.locked and place == self.controls.locked_place:
                look |= painter.CROSSED
            if view.variant and STACK < place < WASTE and view.covers(seat, card):
                look |= painter.COVERING
            if table.match.seats[seat].hints and not view.fits(card):
                buildable = place in (STACK, WASTE) and view.build_place(seat, card)
                look |= 0 if buildable else painter.DIMMED
        was = self.cards[place]
        if look == was:
            return False
        self.cards[place] = look
        self._painter.card(place, look, was)
        self._cue.light_key(place, NO_CARD if look & painter.DIMMED else card)
        return True

    def _paint_latest_play(self) -> bool:
        """Its three small changes go in one pass, and ahead of the 2 ms search for others."""
        card = self._table.player.latest
        if self._canvas.fresh or card == GO or not self._paint_cell(card):
            return False
        if card % 10:
            self._paint_cell(card - 1)
        self._paint_stack(self._table.seat)
        return True

    def _paint_cell(self, card: int) -> bool:
        player = self._table.player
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
        table = self._table
        match, own = table.match, table.seat
        look, was = table.player.view.in_stack(seat), self._stacks[seat]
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

    def _wanted_notice(self) -> str:
        table, phase = self._table, self._phase
        if table.orphan:
            return self._no_link
        if phase == PLAYING:
            if self.controls.locked:
                return self._no_fit
            if self._late:
                return self._too_late
            return self.advice or (self._words[PLAYING] if self._canvas.tall else "")
        if phase == JAMMED:
            return self._dead if table.match.round.dead() else self._words[JAMMED]
        return self._words[DEALT] if phase < PLAYING else self.notice

    def _notice_colour(self, text: str) -> int:
        if text == self._no_link or text == self._no_fit:
            return RED
        if text == self._too_late or self._phase == JAMMED:
            return YELLOW
        return GREEN if self._phase == PLAYING else WHITE
