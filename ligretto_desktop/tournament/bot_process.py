"""Asks a bot's file for moves. It has a process to itself, so it can't upset the other bots."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ligretto_core.bot import FLIP
from ligretto_core.rules import Round
from ligretto_desktop.errors import UserError
from ligretto_desktop.tournament import sight

MOVE_SECONDS = 2.0
# A round has about 80 moves, so a bot that sleeps a second in each would keep everyone for hours.
SPARE_SECONDS = 10.0
_AVERAGE_MS = 10


class BotProcess:
    def __init__(
        self, path: str, seats: int, variant: bool, seed: str, report: Callable[[str], None]
    ) -> None:
        self._path = path
        self._report = report
        self._out = False
        self._spare_seconds = SPARE_SECONDS
        self._folder = tempfile.TemporaryDirectory(prefix="ligretto-", ignore_cleanup_errors=True)
        self._traceback = Path(self._folder.name, "traceback")
        job = json.dumps([path, seats, variant, seed, MOVE_SECONDS, str(self._traceback)])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ligretto_desktop.tournament.worker", job],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": "0"},  # or the order of a set would vary
        )
        assert self._process.stdin and self._process.stdout
        self._sights, self._answers = self._process.stdin, self._process.stdout

    def wait_until_loaded(self) -> None:
        mistakes: list[str] = []
        if self._answer(mistakes.append) is None:
            raise UserError(mistakes[0] if mistakes else self._why_it_ended())

    def choose(self, cards: Round, seat: int) -> int:
        if self._out:
            return FLIP
        asked_at = time.perf_counter()
        with suppress(OSError):  # if it has ended, its silence will show that
            self._sights.write(sight.pack(cards, seat))
            self._sights.flush()
        move = self._answer(self._report)
        # The cap keeps a computer that was put to sleep from counting against the bot.
        self._spare_seconds += _AVERAGE_MS / 1000 - min(
            time.perf_counter() - asked_at, MOVE_SECONDS
        )
        if move is None:
            return self._retire(self._why_it_ended())
        if self._spare_seconds < 0:
            return self._retire(
                f"{self._path}: it takes over {_AVERAGE_MS} ms a move. Does it call time.sleep?"
            )
        return move

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._answers.close()
            self._sights.close()
        self._folder.cleanup()

    def _retire(self, why: str) -> int:
        self._out = True
        self._report(why + " It only flips from here on.")
        return FLIP

    def _answer(self, report: Callable[[str], None]) -> int | None:
        while (line := self._answers.readline()).startswith(b'"'):
            report(json.loads(line))
        return int(line) if line else None

    def _why_it_ended(self) -> str:
        text = self._traceback.read_text("ascii", "replace") if self._traceback.exists() else ""
        name = self._path.encode("ascii", "backslashreplace").decode()
        found = re.search(rf'File "{re.escape(name)}", line (\d+)', text)
        where = f"{self._path} line {found[1]}" if found else self._path
        if text.startswith("Timeout"):
            return f"{where}: it took too long. Is there an endless loop?"
        return f"{where}: the bot stopped its Python."
