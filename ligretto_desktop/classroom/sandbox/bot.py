"""A bot's file, in a sandbox of its own from its first round to its last."""

from __future__ import annotations

import os
from collections.abc import Callable
from itertools import product

from ligretto.settings import SetupError
from ligretto_core.bot import FLIP, STACK, WASTE, build, play
from ligretto_core.rules import Round
from ligretto_desktop.classroom.sandbox import sight
from ligretto_desktop.classroom.sandbox.console import Console
from ligretto_desktop.classroom.sandbox.hand_in import Data, HandIn
from ligretto_desktop.classroom.sandbox.launcher import Sandbox, Stopped
from ligretto_desktop.errors import UserError, printable

PRINTED, MISTAKE = "printed", "mistake"
Note = tuple[str, str]  # one of those kinds, and a text

MOVE_SECONDS = 2.0
# A round has about 80 moves, so a bot that takes a second over each would keep everyone for hours.
SPARE_SECONDS = 10.0
_AVERAGE_MS = 10
_TIMES_SLOWER = 4  # than the computer's own Python, by which the average is reckoned
_LOADING_TIMES_LONGER = 2.5
_LETTERS_A_NOTE = 1000
_MISTAKES_MAX = 10
_LINES_IN_THE_GAME = 10_000

_SOURCES = range(STACK, WASTE + 1)
_MOVES = {FLIP, *map(play, _SOURCES), *(build(*each) for each in product(_SOURCES, _SOURCES))}


class Bot:
    def __init__(self, name: str, lines_max: int, every_mistake: bool = False) -> None:
        self.name, self.source = name, ""
        self.why_it_ended = ""  # after which it only flips
        self.moves, self.computed = 0, 0.0  # so far, and the seconds that they took
        self._notes: list[Note] = []
        self._every_mistake = every_mistake
        self._lines_max, self._lines, self._mistakes = lines_max, 0, 0
        self._console = Console(self._show)
        self._spare_seconds = SPARE_SECONDS
        self._deal: int | None = None
        self._sandbox: Sandbox | None = None

    def load(self, seed: str, data: Data | None = None) -> None:
        """If the file won't load, `why_it_ended` says so."""
        try:
            hand_in = HandIn.read(self.name, data)
            self.source, self._sandbox = hand_in.source, Sandbox(hand_in, "bot", self._hear)
            job = {"seed": seed, "every_mistake": self._every_mistake}
            self._sandbox.start("bot", job, MOVE_SECONDS * _LOADING_TIMES_LONGER)
        except SetupError as error:
            self._end(error)
        self._console.end_line()

    def move(self, cards: Round, seat: int, deal: int) -> int:
        """`deal` is any number that changes with the round."""
        if self.why_it_ended or not self._sandbox:
            return FLIP
        sandbox, seen = self._sandbox, sight.pack(cards, seat, deal != self._deal)
        self._deal = deal
        if self._every_mistake:
            self._mistakes = 0
        try:
            move: int = sandbox.call("choose", seen.hex(), MOVE_SECONDS)
            if move not in _MOVES:
                raise sandbox.nonsense()
            self._count_time(sandbox)
        except Stopped as error:
            self._end(error)
            move = FLIP
        self._console.end_line()
        return move

    def take_notes(self) -> list[Note]:
        """What it has printed and got wrong since it was last asked."""
        notes, self._notes = self._notes, []
        return notes

    def close(self) -> None:
        if self._sandbox:
            self._sandbox.close()

    def _end(self, error: SetupError) -> None:
        self.why_it_ended = self.why_it_ended or str(error)
        self.close()

    def _count_time(self, sandbox: Sandbox) -> None:
        self.moves, self.computed = self.moves + 1, self.computed + sandbox.computed
        seconds = sandbox.computed / _TIMES_SLOWER + sandbox.slept
        self._spare_seconds += _AVERAGE_MS / 1000 - seconds
        if self._spare_seconds < 0:
            raise Stopped(
                f"{self.name}: it takes over {_AVERAGE_MS} ms a move. Does it call time.sleep?"
            )

    def _hear(self, kind: str, text: str) -> bool:
        """Returns whether it may print more."""
        if kind == PRINTED:
            self._console.write(text)
        elif kind != MISTAKE:
            self.why_it_ended = str(text)[:_LETTERS_A_NOTE]
            raise Stopped(self.why_it_ended)
        elif self._mistakes < _MISTAKES_MAX:
            self._mistakes += 1
            self._notes.append((MISTAKE, str(text)[:_LETTERS_A_NOTE]))
        return self._lines <= self._lines_max

    def _show(self, line: str) -> None:
        self._lines += 1
        if self._lines == self._lines_max + 1:
            line = f"({self._lines_max} lines are enough: the rest of what it prints is left out.)"
        if self._lines <= self._lines_max + 1:
            self._notes.append((PRINTED, line))


def load_for_the_game(name: str) -> Callable[[Round, int, int], int]:
    """For `Kit.load_bot`. What the bot prints and gets wrong goes to the console."""

    def pass_on() -> None:
        for _, text in bot.take_notes():
            print(printable(text))

    def move(cards: Round, seat: int, deal: int) -> int:
        was_playing = not bot.why_it_ended
        chosen = bot.move(cards, seat, deal)
        pass_on()
        if was_playing and bot.why_it_ended:
            print(printable(bot.why_it_ended), "It only flips from here on.")
        return int(chosen)

    bot = Bot(name, _LINES_IN_THE_GAME)
    try:
        bot.load(os.urandom(8).hex())
    except UserError as error:  # this computer has no sandbox
        raise SetupError(str(error)) from None
    pass_on()
    if bot.why_it_ended:
        raise SetupError(printable(bot.why_it_ended))
    return move
