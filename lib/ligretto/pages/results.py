"""The end of a round: who stopped it, the score with its arithmetic, and the winner."""

from __future__ import annotations

from ligretto import cues, keys
from ligretto.menus.page import Line, Page
from ligretto.menus.seats import comings_and_goings, ready_count, seat_line, seat_name, seconds
from ligretto.screen.canvas import BACK, GREEN, RED, TABLE, WHITE, YELLOW
from ligretto_core.chance import Chance
from ligretto_core.match import WON
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.page import Trail
    from ligretto.screen.canvas import Canvas

_LAST_SCORE_MS = 1500  # before a bot that plays this seat turns to the winner


def _ending(page: Page) -> list[Line]:
    cards = page.table.match.round
    seat = cards.stopper()
    if seat is not None:
        return [Line(page.say("%s stopped") % seat_name(page, seat), colour=YELLOW, seat=seat)]
    dead = cards.dead() and not any(cards.can_move(seat) for seat in range(cards.seats))
    return [Line(page.say("No more moves") if dead else page.say("Ended by agreement"))]


def _ranking(page: Page) -> list[int]:
    totals = page.table.match.totals()
    return sorted(range(len(totals)), key=lambda seat: (-totals[seat], seat))


class Score(Page):
    ticks_ms = 500

    def tick(self) -> None:
        seen = age(self.menus.now, self.opened_at) > _LAST_SCORE_MS
        if self.table.bots.autoplay and self.table.match.phase == WON and seen:
            self.confirm()

    def heading(self) -> Line:
        return Line(self.say("Round %d") % self.table.match.round_number, self.say("Total"))

    def lines(self) -> list[Line]:
        match = self.table.match
        cards, room = match.round, self.room()
        lines = []
        for seat in _ranking(self):
            sums = "%d-2x%d=%d" % (cards.in_centre(seat), cards.in_stack(seat), cards.score(seat))
            line = seat_line(self, seat, match.seats[seat].total)
            if 2 * cards.seats <= room:
                lines += [line, Line("  " + sums, colour=BACK)]
            else:  # the symbol alone must name the player
                line.text = sums + "*" * (seat == self.table.player.seat)
                lines.append(line)
        lines = comings_and_goings(self) + lines + _ending(self)
        ms = self.handheld.round_ms
        if ms and ms == self.choices.best_ms:
            lines.append(Line(self.say("New best!"), seconds(ms), colour=GREEN))
        return lines + self.prose(self.say("centre - 2 x stack"), BACK)

    def footer(self) -> str:
        if self.table.match.phase == WON:
            return self.say("A see who won")
        if self.table.copy.wish:
            return self.say("Waiting...") + " " + ready_count(self)
        return self.say("A next round")

    def press(self, key: str) -> None:
        super().press(keys.B if key == keys.MENU else key)

    def confirm(self) -> None:
        if self.table.match.phase == WON:
            self.menus.open("results.Winner")
        else:
            self.table.ready()

    def back(self) -> None:
        self.menus.open("halts.Leave")


class Winner(Page):
    ticks_ms = 120

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self.art_rows = 4 if self.handheld.canvas.tall else 2
        self.handheld.cues.give(cues.FANFARE, self.menus.now)
        self._canvas: Canvas | None = None
        self._flakes, self._chance = 0, Chance(b"confetti")

    def paint(self, canvas: Canvas) -> None:
        cup = canvas.picture("cup")
        times = 4 if canvas.tall else 2
        canvas.enlarge(cup, 0, 1, YELLOW, times)
        self._canvas = canvas

    def tick(self) -> None:
        """Confetti falls on both sides of the cup, a piece at a time."""
        canvas = self._canvas
        if canvas and self._flakes < 40:
            self._flakes += 1
            side = canvas.width // 2 - (38 if canvas.tall else 23)
            x, y = self._chance.below(side), self._chance.below(self.art_rows * 12 - 6)
            x = x if self._flakes % 2 else canvas.width - 6 - x
            colour = self._flakes // 2 % 4
            canvas.box(x, y, 6, 6, TABLE)
            canvas.stamp(canvas.small_shapes, colour, x, y, RED + colour)
            canvas.show()

    def lines(self) -> list[Line]:
        match = self.table.match
        winners = match.winners()
        if len(winners) > 1:
            verdict = self.say("A shared win!")
        elif winners == [self.table.player.seat]:
            verdict = self.say("You win!")
        else:
            verdict = self.say("%s wins!") % seat_name(self, winners[0])
        lines = [Line(verdict.center(self.menus.letters).rstrip(), colour=YELLOW)]
        lines += [seat_line(self, seat, match.seats[seat].total) for seat in _ranking(self)]
        return lines + [Line(self.say("Your wins"), self.choices.wins, colour=WHITE)]

    def footer(self) -> str:
        if self.table.copy.wish:
            return self.say("Waiting...") + " " + ready_count(self)
        return self.say("A rematch  B leave")

    def confirm(self) -> None:
        self.table.ready()

    def back(self) -> None:
        self.menus.leave()
