"""The play screen. It compares the table with what it shows, and mends one difference a pass."""

from __future__ import annotations

from ligretto import cues, keys
from ligretto.play import controls, notices
from ligretto.play.events import Events
from ligretto.scene import ROUND
from ligretto_core import moves
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.match import COUNTDOWN, COUNTDOWN_MS, JAMMED, PLAYING
from ligretto_core.places import HAND, WASTE
from ligretto_core.protocol.player import GO
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.screen.plates import Prompts
    from ligretto_core.match import Match
    from ligretto_core.table.table import Table


class PlayScreen(Events):
    def __init__(self, handheld: Handheld, now: int, table: Table | None = None) -> None:
        """With a `table`, it shows that in place of the handheld's own."""
        if table is None:
            table = handheld.table
            handheld.keep_match()
            handheld.dress_the_case()
        super().__init__(handheld, table.player)
        finder = table.roles.finding
        self.leads_to = 0
        self._made_for = self._sitting(table.match)
        self._unwatch = table.watch(self._note)
        self._greeting = notices.WENT_ON if finder and finder.went_on() else notices.GET_READY
        self._count = self._phase_began = 0
        self._seen = -1
        self._busy = True
        self._painting = self._paint_for_ever()
        self._now = now

    def press(self, key: str, at: int) -> None:
        view, seat, control = self._player.view, self._player.seat, self.controls
        self._seen, drawn = -1, not self._surface.fresh
        if key == keys.B and drawn and control.usable(at):
            # Nobody races a flip, so it is drawn before it is made.
            self._paint_card(WASTE, view.next_flip(seat))
            self._surface.show()
        began_a_pass = view.top(seat, WASTE) == NO_CARD or view.top(seat, HAND) == NO_CARD
        outcome = control.press(key, at)
        if outcome == controls.PLAYED:
            self._note_claim(control.card)
            self._cues.give(cues.PLAY, at)
        elif outcome == controls.FLIPPED:
            self._note_flip(began_a_pass, at)
            self._cues.give(cues.FLIP, at)
        elif outcome == controls.MISFIT:
            self._cues.give(cues.MISFIT, at)
        elif outcome == controls.TOO_LATE:
            self._note_late_press(control.card, at)
        elif drawn and self._paint_cursor():
            self._surface.show()

    def advise(self, prompts: Prompts, places: tuple[int, ...] = ()) -> None:
        """For the tutorial: a prompt in the notice's line, and light on some places alone."""
        self.notices.advise(prompts)
        self._dimmed, self._seen = ~sum([1 << place for place in places]) if places else 0, -1

    def close(self) -> None:
        self._unwatch()
        self._player.peek(False)  # B may still be down

    def _sitting(self, match: Match) -> tuple[int, ...]:
        return (match.identity, match.deal, len(match.members))

    def _note(self, move: int) -> None:
        if moves.PLAY <= move & moves.KIND <= moves.BUILD:
            self._note_move(move)
        elif move == moves.REPLACED and self._sitting(self._player.match) != self._made_for:
            self.leads_to = ROUND  # another deal or other players: the screen is made anew

    def draw(self, now: int) -> bool:
        """Paint at most one thing. False once the screen is up to date."""
        if self._lost != NO_CARD:
            self._tell_of_lost_race(now)
        if self.controls.step(now) | self.notices.step(now):
            self._seen = -1
        if self._busy or self._seen != self._player.changes or self._phase == COUNTDOWN:
            self._now = now
            self._busy = next(self._painting)
            if self._busy != self._surface.fresh:  # a fresh screen shows only when it is whole
                self._surface.show()
        return self._busy

    def _paint_for_ever(self) -> Iterator[bool]:
        """Yields True after painting something, and False when nothing is left to paint.

        One generator lasts the round, since starting one allocates. The cards come first, and
        any news sends it back to them.
        """
        player, line = self._player, self.notices
        for colour in range(4):
            self.painter.lane(colour)
            yield True
        while True:
            self._seen = player.changes
            if self._phase != player.match.phase:
                self._phase, self._phase_began = player.match.phase, self._now
            if self._paint_countdown() | self._paint_latest_play() or self._paint_cursor():
                yield True
            for place in self.layout.places:
                if self._paint_card(place, player.view.top(player.seat, place)):
                    yield True
            if self._phase == player.match.phase:
                player.pile_shown(GO, self._clock())
            if self._paint_stack():
                yield True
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
            while (not self.layout.shared or notice == notices.IDLE) and self.rivals.paint_next():
                yield True
                if self._seen != player.changes:
                    break
            if self._seen == player.changes:
                yield False

    def _paint_countdown(self) -> bool:
        was, self._count = self._count, 0
        if self._phase == COUNTDOWN:
            self._count = max(1, 3 - age(self._now, self._phase_began) * 3 // COUNTDOWN_MS)
        if was == self._count:
            return False
        for count in (was, self._count):
            if count:  # red is 3, and green is 1
                self.painter.lane(3 - count, count * (count != was))
                for card in range(30 - 10 * count, 40 - 10 * count):
                    self._piles[card] = self.cells[card] = 0
        self._cues.give(cues.COUNT if self._count else cues.GO, self._now)
        return True

    def _wanted_notice(self) -> int:
        player, phase, line = self._player, self._phase, self.notices
        if player.cut_off:
            return notices.LINK_LOST
        if phase == PLAYING:
            return notices.MISFIT if self.controls.locked else line.event or line.idle()
        if phase == JAMMED and line.shown not in (notices.JAM, notices.NO_MOVES):
            return notices.NO_MOVES if player.match.round.dead() else notices.JAM
        if phase < PLAYING:
            return self._greeting
        return line.shown if line.shown > notices.ADVICE else line.idle()
