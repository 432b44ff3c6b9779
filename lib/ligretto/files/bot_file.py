"""Runs a bot's file. Its mistakes are named with their line, and each costs it one move."""

from __future__ import annotations

import builtins
import os
import sys
import traceback

from ligretto.files.settings_file import text_of
from ligretto.settings import SetupError
from ligretto_core import bot, moves
from ligretto_core.bot import FLIP, STACK, WASTE, View, build, play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from ligretto_core.rules import Round

SOURCE_BYTES_MAX = 1_000_000
_REPORTS_MAX = 10
_CALLS_READ = 20


def load(name: str, report: Callable[[str], object] = print) -> Callable[..., int]:
    """The bot's `BotFile.move`. A mistake in play goes to `report`."""
    return BotFile(name, read(name), report).move


def explain(name: str, error: BaseException, names: Iterable[str] = ()) -> str:
    """The exception in one line, after the last line of this file that led to it.

    `names` are those that a mistyped one may have been meant for.
    """
    where, helper = name, ""
    # An endless recursion's first calls show the culprit. Reading all 1000 would slow each move.
    limit = _CALLS_READ if type(error).__name__ == "RecursionError" else None
    for line in "".join(traceback.format_exception(error, limit=limit)).split("\n"):
        if line.startswith('  File "') and '", line ' in line:
            file, rest = line[len('  File "') :].rsplit('", line ', 1)
            place = file + " line " + rest.split(",")[0]
            if file == name:
                where, helper = place, ""
            elif where != name and file.endswith(".py") and _folder(file) == _folder(name):
                helper = " (in " + place + ")"
    if isinstance(error, SystemExit):
        return where + ": a bot can't exit; return a move instead"
    cause = getattr(error, "msg", None) or error
    return f"{where}: {type(error).__name__}: {cause}{helper}{_suggestion(error, names)}"


def _folder(name: str) -> str:
    name = name.replace("\\", "/")
    return name[2 * name.startswith("./") : name.rfind("/") + 1]


def _suggestion(error: BaseException, names: Iterable[str]) -> str:
    typed = getattr(error, "name", None)  # a board's exceptions have none
    if not typed:
        return ""
    owner = getattr(error, "obj", None)
    if isinstance(error, NameError):
        words = [name for name in names if name != "View"] + ["view", "True", "False"]
    elif isinstance(error, AttributeError) and owner is not None:
        words = dir(owner)
    else:
        return ""
    from ligretto.files.spelling import did_you_mean

    return did_you_mean(typed, words)


def read(name: str) -> str:
    """The file's text. Code that is pasted from a page brings spaces that Python won't take."""
    try:
        if os.stat(name)[6] > SOURCE_BYTES_MAX:
            raise SetupError(name + " is too big: the limit is 1 MB.")
        with open(name, "rb") as file:
            return text_of(file.read(), name).replace("\u00a0", " ").replace("\u200b", "")
    except OSError as error:
        raise SetupError(f"Can't read {name}: {error.strerror}.") from None


class BotFile:
    """Each line's mistake is reported once, unless `every_time`."""

    def __init__(
        self, name: str, source: str, report: Callable[[str], object], every_time: bool = False
    ) -> None:
        self.name = name
        self.returned_at = 0  # the line of choose's latest `return`, where that can be told
        self._report = report
        self._reported: list[str] = []
        self._raised_at: list[list[int]] = []
        self._every_time = every_time
        self._deal: int | None = None
        names: dict[str, Any] = {"__name__": "bot", "__file__": name}
        for given in bot.__all__:  # so that a bot needs no import, and nor does its helper
            names[given] = getattr(bot, given)
            setattr(builtins, given, names[given])
        if _folder(name) not in sys.path:
            sys.path.append(_folder(name))  # last, so that a file there hides nothing
        try:
            exec(compile(source, name, "exec", 0, True), names)
        except (Exception, SystemExit) as error:  # noqa: BLE001 - the file may raise anything
            raise SetupError(self.explain(error, names)) from None
        if not callable(names.get("choose")):
            small = ", in small letters" * ("Choose" in names or "CHOOSE" in names)
            raise SetupError(f"{name} needs a function that starts{small}: def choose(view):")
        self._names = names
        self.choose = names["choose"]
        self._first_line = source[: max(0, source.find("def choose"))].count("\n") + 1

    def move(self, cards: Round, seat: int, deal: int = 0) -> int:
        """The bot's move for this seat. `deal` is any number that changes with the round."""
        view = View(cards, seat, deal != self._deal)
        self._deal = deal
        try:
            move = self.choose(view)
            fault = "" if move is FLIP else _fault(move, View(cards, seat))
        except (Exception, SystemExit) as error:  # noqa: BLE001
            if self._is_nothing_new(error):
                return int(FLIP)
            message = self.explain(error, list(self._names) + ["view"])
            if message.startswith(self.name + ":"):  # the call itself failed
                message = f"{self.name} line {self._first_line}{message[len(self.name) :]}"
        else:
            if not fault:
                return int(move)
            message = f"{self.name} line {self.returned_at or self._first_line}: {fault}"
        where = message[: message.index(":", len(self.name))]
        if self._every_time:
            self._report(message)
        elif where not in self._reported and len(self._reported) < _REPORTS_MAX:
            self._reported.append(where)
            self._report(message)
        return int(FLIP)

    def explain(self, error: BaseException, names: Iterable[str]) -> str:
        return explain(self.name, error, names)

    def _is_nothing_new(self, error: BaseException) -> bool:
        """Explaining an error takes far longer than a move, and a slip may be in every move."""
        lines: list[int] = []
        call: Any = getattr(error, "__traceback__", None)
        while hasattr(call, "tb_next") and len(lines) < _CALLS_READ:  # a board's has no such thing
            lines.append(call.tb_lineno)
            call = call.tb_next
        if lines and not self._every_time:
            if lines in self._raised_at or len(self._reported) == _REPORTS_MAX:
                return True
            self._raised_at = [lines] + self._raised_at[:_CALLS_READ]
        return False


def _fault(move: Any, view: View) -> str:
    """Why this is not a legal move, or "" if it is one."""
    if isinstance(move, int):
        if move == FLIP:
            return ""
        plain = int(move)
        source, onto = moves.place(plain), moves.onto(plain)
        if source <= WASTE and move == play(source):
            if view.fits(source):
                return ""
            return f"illegal move: {_card(view, source)} doesn't fit the centre"
        if max(source, onto) <= WASTE and move == build(source, onto):
            if view.can_build(source, onto):
                return ""
            return f"illegal move: {_card(view, source)} can't be built on {_card(view, onto)}"
    fault = f"choose returned {repr(move)[:40]}, not play(source), build(source, onto) or FLIP"
    return fault + ". Is a return missing?" if move is None else fault


def _card(view: View, source: int) -> str:
    place = "stack" if source == STACK else "waste" if source == WASTE else "row"
    if not view.number(source):
        return f"the {place}'s empty place"
    return f"the {place}'s {view.colour(source)} {view.number(source)}"
