"""The play screen. It compares the table with what it shows, and mends one difference a pass."""

from __future__ import annotations

from ligretto import cues
from ligretto.keys import B
from ligretto.play import controls
from ligretto.play.events import Events
from ligretto.play.notices import Notices
from ligretto.play.painter import Painter
from ligretto.play.rivals import Rivals
from ligretto.play.shown import Shown
from ligretto.scene import ROUND
from ligretto.staging import words
from ligretto_core import moves
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.match import COUNTDOWN, JAMMED, PAUSED, PLAYING
from ligretto_core.places import WASTE
from ligretto_core.protocol.player import GO
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.screen.prompts import Strokes
    from ligretto_core.match import Match
    from ligretto_core.table.table import Table

_SLICE_MS = 12


class PlayScreen(Events):
    def __init__(self, handheld: Handheld, now: int, table: Table | None = None) -> None:
        """With a `table`, it shows that in place of the handheld's own."""
        from ligretto.staging.lanes import Countdown, empty_table

        case = None
        if table is None:
            table, case = handheld.table, handheld.kit.case
            handheld.keep_match()
        super().__init__(handheld, table.player)
        if case:
            case(table.player.seat, self._names[table.player.seat][1:])
        finder = table.roles.finding
        self.leads_to = 0
        self._made_for = self._sitting(table.match)
        self._unwatch = table.watch(self._note)
        self._greeting = words.WENT_ON if finder and finder.went_on() else words.GET_READY
        self._countdown: Countdown | None = Countdown(handheld, self.layout)
        self._seen = -1
        self._busy = True
        self._painting = empty_table(self._surface, self.layout, self._names[table.player.seat][:1])
        self._now = now

    def press(self, key: str, at: int) -> None:
        view, seat, control = self._player.view, self._player.seat, self.controls
        self._seen, drawn = -1, not self._surface.fresh
        if key == B and drawn and control.usable(at):
            # Nobody races a flip, so it is drawn before it is made.
            self._paint_card(WASTE, view.next_flip(seat))
            self._surface.show()
        outcome = control.press(key, at)
        if outcome == controls.PLAYED:
            self._note_claim(control.card)
            self._cues.give(cues.PLAY, at)
        elif outcome == controls.FLIPPED:
            self._note_flip(at)
            self._cues.give(cues.FLIP, at)
        elif outcome == controls.MISFIT:
            self._cues.give(cues.MISFIT, at)
        elif outcome == controls.TOO_LATE:
            self._note_late_press(control.card, at)
        elif drawn and self._paint_cursor():
            self._surface.show()

    def advise(self, prompt: Strokes, dimmed: int) -> None:
        """For the tutorial: a prompt in the notice's line, and a bit for each place to dim."""
        self.notices.advise(prompt)
        self._dimmed, self._seen = dimmed, -1

    def close(self) -> None:
        self._unwatch()
        self._player.peek(False)  # B may still be down
        if self._player.match.phase == PAUSED:  # at once, since a board must first load its menus
            try:
                self.notices.rub_out(words.PAUSE)
                self.notices.paint(words.PAUSE)
                self._show()
            except MemoryError:
                pass  # closing is what frees memory, so it must not fail

    def _sitting(self, match: Match) -> tuple[int, ...]:
        return (match.identity, match.deal, len(match.members))

    def _note(self, move: int) -> None:
        if moves.PLAY <= move & moves.KIND <= moves.BUILD:
            self._note_move(move)
        elif move == moves.REPLACED and self._sitting(self._player.match) != self._made_for:
            self.leads_to = ROUND  # another deal or other players: the screen is made anew

    def draw(self, now: int) -> bool:
        """Paint for a few milliseconds. False once the screen is up to date."""
        if self._lost != NO_CARD:
            self._tell_of_lost_race(now)
        if self.controls.step(now) | self.notices.step(now):
            self._seen = -1
        wanted = self._busy or self._seen != self._player.changes or self._phase == COUNTDOWN
        while wanted:
            self._now = now
            try:
                self._busy = next(self._painting)
            except StopIteration:  # the empty table is there
                self._painting = self._paint_for_ever()
            if self._busy != self._surface.fresh:  # a fresh screen shows only when it is whole
                self._surface.show()
            after = self._clock()
            wanted = self._busy and self._surface.quick and age(after, now) < _SLICE_MS
        return self._busy

    def _paint_for_ever(self) -> Iterator[bool]:
        """Yields True after painting something, and False when nothing is left to paint.

        One generator lasts the round, since starting one allocates. The cards come first, and
        any news sends it back to them.
        """
        player, line = self._player, self.notices
        slow = not self._surface.quick  # a quick one paints all of a play's cards in one go
        while True:
            self._seen = player.changes
            self._phase = player.match.phase
            if (self._paint_countdown() | self._paint_latest_play()) and slow:
                yield True
            if self._paint_cursor() and slow:
                yield True
            if self._paint_stack() and slow:
                yield True
            # Whether a card that stays in its place may have to look different.
            marked = player.match.seats[player.seat].hints or self._dimmed or player.view.variant
            marked = marked or self._phase != PLAYING
            for place in self.layout.places:
                card = player.view.top(player.seat, place)
                differs = card != self.cards[place] or marked
                if differs and self._paint_card(place, card) and slow:
                    yield True
            if not slow:
                self._show()
            if self._phase == player.match.phase:
                player.pile_shown(GO, self._clock())
            shown, wanted = self._piles, player.view.data
            for card in range(DECK_SIZE if wanted.find(shown, 0, DECK_SIZE) else 0):
                if shown[card] != wanted[card] and self._paint_cell(card):
                    yield True
            if self._seen != player.changes:
                continue
            player.pile_shown(player.latest, self._clock())  # what changed no pixel is seen too
            notice = self._wanted_notice()
            if notice != line.shown:
                line.rub_out(notice)
                if self.layout.shared:
                    self.rivals.covered()
                yield True
                line.paint(notice)
                yield True
            while (not self.layout.shared or notice == words.IDLE) and self.rivals.paint_next():
                yield True
                if self._seen != player.changes:
                    break
            if self._seen == player.changes:
                yield False

    def _paint_countdown(self) -> bool:
        if not self._countdown:
            self.leads_to |= ROUND * (self._phase < PLAYING)  # its code has gone: begin anew
            return False
        painted = self._countdown.paint(self._phase == COUNTDOWN, self._now)
        if self._phase >= PLAYING:
            self._countdown = None
        return painted

    def _wanted_notice(self) -> int:
        player, phase, line = self._player, self._phase, self.notices
        if player.cut_off:
            return words.LINK_LOST
        if phase == PLAYING:
            return words.MISFIT if self.controls.locked else line.event or line.idle()
        if phase == JAMMED and line.shown not in (words.JAM, words.NO_MOVES):
            return words.NO_MOVES if player.match.round.dead() else words.JAM
        if phase < PLAYING:
            return self._greeting
        return line.shown if line.shown > words.ADVICE else line.idle()


MADE_ONCE = (PlayScreen, Events, Shown, Notices, Rivals, Painter, controls.Controls)
