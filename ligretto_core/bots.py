"""The built-in bots. They see what a player sees, overlook cards, and take human time."""

from __future__ import annotations

from ligretto_core import moves
from ligretto_core.match import PERSON, PLAYING, SCORED, STAND_IN_LEVEL
from ligretto_core.rules import STACK, WASTE
from ligretto_core.ticks import later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.chance import Chance
    from ligretto_core.rules import Round
    from ligretto_core.table import Table

    Choice = Callable[[Round, int], int]  # a move for this seat

# For each of match.LEVELS: the average time for a move or flip, and cards overlooked in 100.
PACE_MS = (2800, 1900, 1300, 900, 620)
OVERSIGHT = (40, 25, 14, 6, 1)
_READING_THE_SCORE_MS = 3000
_IDLE_MS = 100


class Bot:
    """Looks, makes up its mind, and moves its hand a little later."""

    def __init__(self, seat: int, level: int, chance: Chance, choose: Choice | None) -> None:
        self.seat = seat
        self.level = level
        self.chance = chance
        self.choose = choose
        self.plan = self.due_at = 0

    def look(self, cards: Round, now: int) -> None:
        move = self.choose(cards, self.seat) if self.choose else self._choose(cards)
        card = cards.top(self.seat, moves.place(move))
        # The plan names its card, so it comes to nothing if that card has gone meanwhile.
        self.plan = move | moves.claim(0, 0, self.seat, 0, 0, card)
        pace = PACE_MS[self.level - 1] // 2
        # The sum of two draws bunches round the average, as people's times do.
        self.due_at = later(now, pace + self.chance.below(pace) + self.chance.below(pace))

    def _choose(self, cards: Round) -> int:
        # The stack comes first, since each card left there costs two points; the row drains it.
        for place in range(STACK, WASTE + 1):
            card = cards.top(self.seat, place)
            if cards.fits(card) and self._notices():
                return moves.claim(moves.PLAY, 0, 0, place)
            # Building from the waste buries a row card, but may be all that is left to do.
            if place == STACK or (place == WASTE and self.chance.below(4) == 0):
                onto = cards.build_place(self.seat, card)
                if onto and self._notices():
                    return moves.claim(moves.BUILD, 0, 0, place, onto)
        return moves.FLIP

    def _notices(self) -> bool:
        return self.chance.below(100) >= OVERSIGHT[self.level - 1]


class Bots:
    """Plays every seat that this device moves and no person holds."""

    def __init__(self, table: Table, chance: Chance, now: int) -> None:
        self.autoplay = 0  # the level of a bot that plays our own seat
        self.own_choice: Choice | None = None  # a bot file's, for that seat
        self.wake_at = now
        self._table = table
        self.chance = chance
        self._bots: list[Bot] = []
        self._seated = False
        self._phase, self._phase_began = -1, now
        table.watchers.append(self._note)

    def step(self, now: int) -> None:
        if since(now, self.wake_at) < 0:
            return
        self.wake_at = later(now, _IDLE_MS)
        table = self._table
        match = table.match
        if match.phase != self._phase:
            self._phase, self._phase_began = match.phase, now
            self._seated = False
        if match.phase == PLAYING and not table.orphan:
            self._play(now)
        elif self.autoplay and match.phase >= SCORED:
            table.wish |= since(now, self._phase_began) > _READING_THE_SCORE_MS

    def _note(self, move: int) -> None:
        if not moves.is_claim(move):  # a ruling or a snapshot may change who plays which seat
            self._seated = False

    def _play(self, now: int) -> None:
        player = self._table.player
        if not self._seated:
            self._take_seats(now)
        for bot in self._bots:
            if since(now, bot.due_at) >= 0:
                plan, place = bot.plan, moves.place(bot.plan)
                # If the pile has changed meanwhile, the move fails and the bot just looks again.
                if player.view.top(bot.seat, place) == moves.card(plan):
                    player.act(plan & moves.KIND, bot.seat, place, moves.onto(plan), now)
                bot.look(player.view, now)
                self.wake_at = now
                return  # one bot a pass, so that the keys are read in between
            if since(bot.due_at, self.wake_at) < 0:
                self.wake_at = bot.due_at

    def _take_seats(self, now: int) -> None:
        table = self._table
        self._bots, self._seated = [], True
        for number, seat in enumerate(table.match.seats):
            level = seat.level
            if level == PERSON:
                level = self.autoplay if number == table.seat else STAND_IN_LEVEL
            if level and table.match.driver(number) == table.me:
                choose = self.own_choice if number == table.seat else None
                bot = Bot(number, level, self.chance, choose)
                bot.look(table.player.view, now)
                self._bots.append(bot)
