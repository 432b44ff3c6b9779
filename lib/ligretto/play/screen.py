"""The play screen. It compares the table with what it shows, and mends one difference a pass."""

from __future__ import annotations

from ligretto import cues, keys
from ligretto.play import controls, painter
from ligretto.play.shown import STALE, UNPAINTED, Shown
from ligretto.scene import ROUND
from ligretto.screen.canvas import GREEN, RED, WHITE, YELLOW
from ligretto_core import moves
from ligretto_core.cards import DECK_SIZE
from ligretto_core.match import COUNTDOWN, COUNTDOWN_MS, DEALT, JAMMED, PLAYING
from ligretto_core.protocol.player import GO
from ligretto_core.rules import WASTE
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto_core.match import Match
    from ligretto_core.table.table import Table

_TOO_LATE_MS = 1200


class PlayScreen(Shown):
    def __init__(self, handheld: Handheld, now: int, table: Table | None = None) -> None:
        """With a `table`, it shows that in place of the handheld's own."""
        if table is None:
            table = handheld.table
            handheld.keep_match()
        player = table.player
        super().__init__(handheld, player)
        say, finder = handheld.translator(), table.roles.finding
        self.leads_to = 0
        self._advice = ""
        self._made_for = self._sitting(player.match)
        self._unwatch = table.watch(self._note)
        # The language file leaves memory with the menus, so the round's words are fetched now.
        self._words = {
            DEALT: say("THEY WENT ON") if finder and finder.went_on() else say("A PLAY B FLIP"),
            PLAYING: say("LIGRETTO!"),
            JAMMED: say("JAM! SHIFTING"),
        }
        self._no_fit, self._too_late = say("DOESN'T FIT"), say("TOO LATE!")
        self._no_link, self._no_moves = say("LINK LOST..."), say("NO MORE MOVES")
        self._count = 0
        self._late = False
        self._late_until = self._phase_began = 0
        self._seen = -1
        self._busy = True
        self._painting = self._paint_for_ever()
        self._now = now

    def press(self, key: str, at: int) -> bool:
        """True if the answer is on the screen already."""
        player, control = self._player, self.controls
        place = keys.CARD_KEYS.index(key) if key in keys.CARD_KEYS else control.cursor
        card = player.view.top(player.seat, place)
        outcome = control.press(key, at)
        self._seen = -1
        if outcome == controls.PLAYED:
            if player.view.data[card] != self._piles[card]:  # or it was built on the row
                self._ours[card] = painter.OURS
            self._cues.give(cues.PLAY, at)
        elif outcome == controls.FLIPPED:
            self._cues.give(cues.FLIP, at)
            # Nobody races a flip, so it is drawn before the table hears of it.
            if not self._canvas.fresh and self._paint_card(WASTE):
                self._canvas.show()
                return True
        elif outcome == controls.MISFIT:
            self._cues.give(cues.MISFIT, at)
        elif outcome == controls.TOO_LATE:
            self._lose_race(at)
        return False

    def advise(self, text: str) -> None:
        """It shows in the notice's line while nothing more urgent does."""
        self._advice, self._seen = text, -1

    def close(self) -> None:
        self._unwatch()
        self._player.peek(False)  # B may still be down

    def _sitting(self, match: Match) -> tuple[int, ...]:
        return (match.identity, match.deal, len(match.members))

    def _note(self, move: int) -> None:
        if move == moves.REPLACED and self._sitting(self._player.match) != self._made_for:
            self.leads_to = ROUND  # another deal or other players: the screen is made anew
        if move & moves.KIND != moves.PLAY:
            return
        ours, card = moves.seat(move) == self._player.seat, moves.card(move)
        if move & moves.REFUSED:
            if ours and self._player.match.phase == PLAYING:
                self._lose_race(self._clock())
            return
        if self._ours[card] != ours * painter.OURS:
            self._ours[card] = ours * painter.OURS
            self._piles[card] = STALE

    def draw(self, now: int) -> bool:
        """Paint at most one thing. False once the screen is up to date."""
        if self.controls.step(now):
            self._seen = -1
        if self._late and since(now, self._late_until) >= 0:
            self._late, self._seen = False, -1
        if self._busy or self._seen != self._player.changes or self._phase == COUNTDOWN:
            self._now = now
            self._busy = next(self._painting)
            if self._busy != self._canvas.fresh:  # a fresh screen shows only when it is whole
                self._canvas.show()
        return self._busy

    def _lose_race(self, now: int) -> None:
        self._late, self._late_until = True, later(now, _TOO_LATE_MS)
        self._cues.give(cues.TOO_LATE, now)

    def _paint_for_ever(self) -> Iterator[bool]:
        """Yields True after painting something, and False when nothing is left to paint.

        One generator lasts the round, since starting one allocates.
        """
        player, paint = self._player, self._painter
        paint.labels()
        for card in range(DECK_SIZE):
            paint.cell(card, 0, 0)
        while True:
            self._seen = player.changes
            if self._phase != player.match.phase:
                self._phase, self._phase_began = player.match.phase, self._now
            while self._paint_countdown() or self._paint_cursor():
                yield True
            for place in self.layout.places:
                if self._paint_card(place):
                    yield True
            if self._phase == player.match.phase:
                player.pile_shown(GO, self._clock())
            if self._paint_latest_play():
                yield True
            shown, wanted = self._piles, player.view.data
            for card in range(DECK_SIZE):
                if shown[card] != wanted[card] and self._paint_cell(card):
                    yield True
            if self._seen == player.changes:  # what changed no pixel has been seen too
                player.pile_shown(player.latest, self._clock())
            text = self._wanted_notice()
            if text != self.notice:
                self.notice = text
                for part in range(painter.NOTICE_PARTS):
                    paint.notice(text, part, self._notice_colour(text))
                    yield True
                for seat in range(0 if self._canvas.tall else len(self._stacks)):
                    self._stacks[seat] = UNPAINTED  # the notice has covered them
            for seat in range(len(self._stacks)):
                if self._paint_stack(seat):
                    yield True
            if self._seen == player.changes:
                yield False

    def _paint_countdown(self) -> bool:
        count = 0
        if self._phase == COUNTDOWN:
            count = max(1, 3 - age(self._now, self._phase_began) * 3 // COUNTDOWN_MS)
        if count == self._count:
            return False
        self._count = count
        self._painter.countdown(count)
        self._cues.give(cues.COUNT if count else cues.GO, self._now)
        if not count:  # the number covered cells 4 to 6
            for card in range(DECK_SIZE):
                if 3 <= card % 10 <= 5:
                    self._piles[card] = self.cells[card] = STALE
        return True

    def _wanted_notice(self) -> str:
        player, phase = self._player, self._phase
        if player.cut_off:
            return self._no_link
        if phase == PLAYING:
            if self.controls.locked:
                return self._no_fit
            if self._late:
                return self._too_late
            return self._advice or (self._words[PLAYING] if self._canvas.tall else "")
        if phase == JAMMED:
            return self._no_moves if player.match.round.dead() else self._words[JAMMED]
        return self._words[DEALT] if phase < PLAYING else self.notice

    def _notice_colour(self, text: str) -> int:
        if text == self._no_link or text == self._no_fit:
            return RED
        if text == self._too_late or self._phase == JAMMED:
            return YELLOW
        return GREEN if self._phase == PLAYING else WHITE
