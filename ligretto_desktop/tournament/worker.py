"""The process in which one bot's file runs, from the first round to the last.

It listens at an address, so that a table in any process can call it. The first call brings a Job.
Each later call is a round: a sight comes and a move goes back, over and over. Before a move may
come notes, each a kind and a text.
"""

import builtins
import os
import random
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from multiprocessing.connection import Listener
from types import ModuleType
from typing import NamedTuple, NoReturn

from ligretto.files import bot_file
from ligretto.settings import SetupError
from ligretto_core.bot import FLIP
from ligretto_desktop.handins.console import Console
from ligretto_desktop.handins.watchdog import Watchdog, serve_the_parent
from ligretto_desktop.tournament.line import LAST_WORDS, MISTAKE, PRINTED, Line
from ligretto_desktop.tournament.sight import Sight

_LOADING_TIMES_LONGER = 2.5
_AVERAGE_MS = 10
_LETTERS_A_NOTE = 1000


class Job(NamedTuple):
    path: str
    source: str  # decoded already, since the decoder would treble the memory of each process
    helpers: dict[str, tuple[str, str]]
    variant: bool
    seed: str
    move_seconds: float
    spare_seconds: float
    lines_max: int
    every_mistake: bool
    traceback_file: str


class _Helpers:
    """Imports the files beside the bot, however they were saved and whatever they are called."""

    def __init__(self, texts: dict[str, tuple[str, str]]) -> None:
        self._texts = texts

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._texts else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind will do."""

    def exec_module(self, module: ModuleType) -> None:
        module.__file__, text = self._texts[module.__name__]
        exec(compile(text, module.__file__, "exec", dont_inherit=True), vars(module))


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("a bot can't use input(), since nobody is there to type")


class _Worker:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._line = Line(listener.accept)
        self._sending = threading.RLock()  # a bot may print from a thread of its own
        self._job = job = Job(*self._line.to_bot.recv())
        self._spare_seconds = job.spare_seconds
        self._watchdog = Watchdog(job.traceback_file, job.move_seconds)
        too_much = f"({job.lines_max} lines are enough: the rest of what it prints is left out.)"
        self._console = Console(
            lambda line: self._note(PRINTED, line),
            job.lines_max,
            lambda: self._note(PRINTED, too_much),
        )

    def serve(self) -> None:
        try:
            bot, rounds = self._load(), 0
            while True:
                self._line.close()
                self._line, rounds = Line(self._listener.accept), rounds + 1
                with suppress(EOFError, OSError):  # the table hangs up when the round is over
                    self._play_round(bot, rounds)
        except SetupError as error:
            self._note(LAST_WORDS, str(error))
        except BaseException as error:  # noqa: BLE001 - such as a bot's own KeyboardInterrupt
            self._note(LAST_WORDS, bot_file.explain(self._job.path, error))

    def _load(self) -> bot_file.BotFile:
        job = self._job
        sys.stdout = sys.stderr = self._console.text
        builtins.input = _no_input
        sys.meta_path.insert(0, _Helpers(job.helpers))
        random.seed(job.seed)
        self._watchdog.allow(job.move_seconds * _LOADING_TIMES_LONGER)
        bot = bot_file.BotFile(
            job.path, job.source, lambda text: self._note(MISTAKE, text), job.every_mistake
        )
        self._watchdog.start()
        self._answer(FLIP)
        return bot

    def _play_round(self, bot: bot_file.BotFile, number: int) -> None:
        job, packed = self._job, self._line.to_bot.recv_bytes()
        cards = Sight(packed, job.variant)
        while True:
            self._watchdog.busy_with, began = packed, time.perf_counter()
            move = bot.move(cards, 0, number)
            self._watchdog.busy_with = None
            # The cap keeps a computer that was put to sleep from counting against the bot.
            took = min(time.perf_counter() - began, job.move_seconds)
            self._spare_seconds += _AVERAGE_MS / 1000 - took
            if self._spare_seconds < 0:
                raise SetupError(
                    f"{job.path}: it takes over {_AVERAGE_MS} ms a move. Does it call time.sleep?"
                )
            self._answer(move)
            cards.update(packed := self._line.to_bot.recv_bytes())

    def _answer(self, move: int) -> None:
        self._console.end_line()
        with self._sending:
            self._line.to_table.send_bytes(b"%d" % move)

    def _note(self, kind: bytes, text: str) -> None:
        with self._sending, suppress(OSError):
            self._line.to_table.send_bytes(
                kind + text[:_LETTERS_A_NOTE].encode("utf-8", "surrogatepass")
            )


if __name__ == "__main__":
    with Listener(sys.argv[1], backlog=2) as address:
        os.close(serve_the_parent())  # which tells it that we are listening
        _Worker(address).serve()
    os._exit(0)  # whatever threads the bot has started
