"""The process in which one bot's file runs.

It reads a sight from standard input and answers with a move on a line, over and over. Before a
move may come lines of JSON, each a mistake to report. The first move only says that it has loaded.
"""

import builtins
import faulthandler
import json
import os
import random
import signal
import sys
import threading
import time
from typing import BinaryIO, NoReturn

from ligretto.reading import bot_file
from ligretto.settings import SetupError
from ligretto_core.bot import FLIP
from ligretto_desktop.tournament import sight

_LOADING_TIMES_LONGER = 2.5


class _Watchdog:
    """Ends the process when one call takes too long, and leaves a traceback that says where.

    faulthandler's timer works on every system, and no bot can catch it or keep it waiting.
    Setting it is too slow to do for each move, so a thread puts it off while all is well.
    """

    def __init__(self, traceback_file: int, seconds: float) -> None:
        self.busy_with: object = None
        self._file = traceback_file
        self._seconds = seconds
        faulthandler.enable(traceback_file)
        self._put_off(seconds * _LOADING_TIMES_LONGER)

    def watch(self) -> None:
        before = None
        while True:
            if self.busy_with is None or self.busy_with is not before:
                self._put_off(self._seconds)
            before = self.busy_with
            time.sleep(self._seconds / 10)

    def _put_off(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds, file=self._file, exit=True)


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("a bot can't use input(), since nobody is there to type")


def _take_the_pipes() -> tuple[BinaryIO, BinaryIO]:
    """From here on, what the bot prints goes to standard error, and it can read nothing."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    builtins.input = _no_input
    return pipes


def serve(name: str, seats: int, variant: bool, seed: str, seconds: float, traceback: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the tournament, which ends us
    sights, answers = _take_the_pipes()

    def report(message: str) -> None:
        answers.write(json.dumps(message).encode() + b"\n")

    random.seed(seed)
    watchdog = _Watchdog(os.open(traceback, os.O_WRONLY | os.O_CREAT), seconds)
    cards = sight.Sight(seats, variant)
    try:
        choose = bot_file.load(name, report)
        threading.Thread(target=watchdog.watch, daemon=True).start()
        answers.write(b"%d\n" % FLIP)
        while packed := sights.read(sight.size(seats)):
            cards.update(packed)
            watchdog.busy_with = packed
            move = choose(cards, 0)
            watchdog.busy_with = None
            answers.write(b"%d\n" % move)
    except SetupError as error:
        report(str(error))
    except BrokenPipeError:
        pass  # the tournament has gone
    except BaseException as error:  # noqa: BLE001 - such as a bot's own KeyboardInterrupt
        report(bot_file.explain(name, error))
    os._exit(0)  # whatever threads the bot has started


if __name__ == "__main__":
    serve(*json.loads(sys.argv[1]))
