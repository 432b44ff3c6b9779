"""A bot's file has a process to itself, so it can't upset the other bots. This is our end of it."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import Client
from pathlib import Path

from ligretto.files import bot_file
from ligretto.settings import SetupError
from ligretto_core.bot import FLIP
from ligretto_core.rules import Round
from ligretto_desktop.handins import helpers
from ligretto_desktop.handins.watchdog import why_it_ended
from ligretto_desktop.tournament import sight
from ligretto_desktop.tournament.line import LAST_WORDS, Line, Note
from ligretto_desktop.tournament.worker import Job

MOVE_SECONDS = 2.0
# A round has about 80 moves, so a bot that sleeps a second in each would keep everyone for hours.
SPARE_SECONDS = 10.0


class Call:
    """One round's talk with a bot. With no address, or once its process has ended, it flips."""

    def __init__(self, address: str | None) -> None:
        self.notes: list[Note] = []
        self.ended = False
        self._line: Line | None = None
        try:
            self._line = Line(lambda: Client(address)) if address else None
        except OSError:
            self.ended = True

    def choose(self, cards: Round, seat: int) -> int:
        if self._line:
            with suppress(OSError):  # if it has ended, its silence will show that
                self._line.to_bot.send_bytes(sight.pack(cards, seat))
        return self._answer()

    def load(self, job: Job) -> None:
        if self._line:
            with suppress(OSError):
                self._line.to_bot.send(tuple(job))
        self._answer()
        self.hang_up()

    def hang_up(self) -> None:
        if self._line:
            self._line.close()
            self._line = None

    def _answer(self) -> int:
        try:
            while self._line:
                message = self._line.to_table.recv_bytes()
                if message.isdigit():
                    return int(message)
                self.notes.append((message[:1], message[1:].decode("utf-8", "surrogatepass")))
        except (EOFError, OSError):
            self.ended = True
            self.hang_up()
        return FLIP


class BotProcess:
    def __init__(self, path: str) -> None:
        self.path = path
        self.source = ""
        self._folder = tempfile.TemporaryDirectory(prefix="ligretto-", ignore_cleanup_errors=True)
        folder = Path(self._folder.name)
        self.address = rf"\\.\pipe\{folder.name}" if os.name == "nt" else str(folder / "bot")
        self._traceback = folder / "traceback"
        self._process: subprocess.Popen[bytes] | None = None

    def load(
        self, variant: bool, seed: str, lines_max: int, every_mistake: bool
    ) -> tuple[list[Note], bool]:
        """What it said as it loaded, and whether it ended there."""
        try:
            if not Path(self.path).is_file():  # reading a pipe would wait for ever
                raise SetupError(f"Can't read {self.path}: it is not a file.")
            self.source = bot_file.read(self.path)
            texts = helpers.texts_for(Path(self.path))
        except SetupError as error:
            return [(LAST_WORDS, str(error))], True
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ligretto_desktop.tournament.worker", self.address],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": "0"},  # or the order of a set would vary
            start_new_session=True,  # so that Ctrl-C doesn't reach it as it starts
        )
        assert self._process.stdout
        with self._process.stdout as open_until_it_listens:
            open_until_it_listens.read()
        limits = (MOVE_SECONDS, SPARE_SECONDS, lines_max, every_mistake)
        call = Call(self.address)
        call.load(Job(self.path, self.source, texts, variant, seed, *limits, str(self._traceback)))
        return call.notes, call.ended

    def why_it_ended(self, notes: list[Note]) -> str:
        said = (text for kind, text in notes if kind == LAST_WORDS)
        return next(said, None) or why_it_ended(
            self._traceback, self.path, "the bot stopped its Python."
        )

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
        self._folder.cleanup()
