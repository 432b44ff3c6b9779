"""The editor's bot, with what a computer's Python would tell its author and MicroPython can't."""

from __future__ import annotations

import builtins

import browser

from ligretto.files.bot_file import SOURCE_BYTES_MAX, BotFile
from ligretto.files.spelling import did_you_mean
from ligretto.settings import SetupError
from ligretto_core import bot
from ligretto_core.rules import Round
from ligretto_core.ticks import age

FILE = "bot.py"
_MOVE_MS = 2000
_LAPS_A_LOOK = 256  # at the clock
_NAMES = [name for name in bot.__all__ if name != "View"] + ["view", "True", "False"]


class _Endless(BaseException):
    """No bot's `except Exception` catches it."""


class Pupil:
    def __init__(self, source: str) -> None:
        if len(source) > SOURCE_BYTES_MAX:
            raise SetupError(FILE + " is too big: the limit is 1 MB.")
        self._began_at = browser.ticks()
        self._laps = self._returned_at = 0
        builtins._lap, builtins._returning = self._lap, self._returning  # type: ignore
        builtins.input = _no_input
        try:
            self._file = BotFile(FILE, _traced(source), self._report)
        except (SetupError, _Endless) as error:
            raise SetupError(_with_a_guess(str(error))) from None

    def move(self, cards: Round, seat: int, deal: int) -> int:
        self._began_at, self._returned_at = browser.ticks(), 0
        try:
            return self._file.move(cards, seat, deal)
        except _Endless as error:
            raise SetupError(str(error)) from None

    def _lap(self, line: int) -> bool:
        self._laps += 1
        if self._laps % _LAPS_A_LOOK == 0 and age(browser.ticks(), self._began_at) > _MOVE_MS:
            raise _Endless(f"{FILE} line {line}: it took too long. Is there an endless loop?")
        return True

    def _returning(self, line: int) -> None:
        self._returned_at = line

    def _report(self, message: str) -> None:
        fault = message[message.index(":") :]
        if self._returned_at and fault.startswith((": illegal move", ": choose returned")):
            message = f"{FILE} line {self._returned_at}{fault}"
        browser.mistake(_with_a_guess(message))


def _no_input(prompt: object = "") -> str:
    raise RuntimeError("a bot can't use input(), since nobody is there to type")


def _traced(source: str) -> str:
    """The same lines, where each `while`, and each `return` of `choose`, tells us its number."""
    lines, choosing = source.split("\n"), False
    for at, line in enumerate(lines):
        code = line.lstrip()
        indent = line[: len(line) - len(code)]
        if code and not indent and code[0] not in "#)]}":
            choosing = code.startswith("def choose")
        if code.startswith(("while ", "while(")) and ":=" not in code:
            lines[at] = f"{indent}while _lap({at + 1}) and {code[5:]}"
        elif choosing and (code + " ").startswith(("return ", "return(")):
            lines[at] = f"{indent}_returning({at + 1}); {code}"
    return "\n".join(lines)


def _with_a_guess(message: str) -> str:
    if "NameError: name '" in message:
        typed, words = message.split("'")[1], _NAMES
    elif "'View' object has no attribute '" in message:
        typed, words = message.split("'")[-2], dir(bot.View(Round(2), 0))
    else:
        return message
    return message + did_you_mean(typed, words)
