"""The way to the launcher: for what a program prints, and for how it went wrong."""

import builtins
import io
import json
import sys
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

import wit_world

from ligretto.files import bot_file

_LETTERS_A_WRITE = 100_000
_MODULES = ". Only the files beside it can be imported, and modules such as random and math."

_main_file = ""
_reserve = [bytes(1 << 20)]  # the room in which to say that there is no room


def connect(main_file: str) -> None:
    global _main_file
    _main_file = main_file
    sys.stdin = io.StringIO()
    vars(builtins).update(exit=sys.exit, quit=sys.exit)


def ask(*message: object) -> Any:
    return json.loads(wit_world.ask(json.dumps(message)))


def print_to(write: Callable[[str], object]) -> None:
    sys.stdout = sys.stderr = _Printer(write)


def refuse_input(reason: str) -> None:
    def no_input(prompt: object = "") -> str:
        raise RuntimeError(reason)

    builtins.input = no_input


def line_reached() -> int:
    """In the main file. 0 if none of it is running."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename != _main_file:
        frame = frame.f_back
    return (frame.f_lineno or 0) if frame else 0


def explain(error: BaseException, names: Iterable[str] = ()) -> str:
    """The error in one line. If it is a lack of memory, the sandbox ends here."""
    if isinstance(error, MemoryError):
        _reserve.clear()
        ask("memory", _line_of(error))
    words = bot_file.explain(_main_file, error, names)
    return words + _MODULES if isinstance(error, ModuleNotFoundError) else words


def _line_of(error: BaseException | None) -> int:
    """Handling one lack of memory may have led to another, and the first is the one to name."""
    line = 0
    while error:
        call = error.__traceback__
        while call:
            if call.tb_frame.f_code.co_filename == _main_file:
                line = call.tb_lineno
            call = call.tb_next
        error = error.__context__
    return line


class _Printer(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._write(text[:_LETTERS_A_WRITE])
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Any letter can be printed already."""
