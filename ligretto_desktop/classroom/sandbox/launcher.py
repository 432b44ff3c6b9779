"""Starts a sandbox, and stops it when it has had its time. All of pupils' code goes through here.

What a sandbox says may have been made up by the pupil's code, so it is never trusted.
"""

from __future__ import annotations

import atexit
import json
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, NoReturn

from ligretto.settings import SetupError
from ligretto_desktop.classroom.sandbox import compiling, runtime
from ligretto_desktop.classroom.sandbox.hand_in import HandIn
from ligretto_desktop.classroom.sandbox.wasm import TICK_SECONDS, Instance, Trap, Wasm

MEMORY_MB = 64
TOO_LONG = "it took too long. Is there an endless loop?"
TOO_BIG = f"it needs over {MEMORY_MB} MB of memory. Is there a list that grows for ever?"

_TICKS_TO_LOCATE = 20
_PLACE_LETTERS_MAX = 1000
_MESSAGE_BYTES_MAX = 4_000_000

_starting = threading.Lock()
_aside = ThreadPoolExecutor(1)
_at_work: set[Sandbox] = set()


class Stopped(SetupError):
    """The sandbox runs no more. The message names the file, the line if it can, and the cause."""


def prepare() -> Wasm:
    """Compiles the sandbox if that is needed, or says why this computer has none."""
    with _starting:
        return _load()


class Sandbox:
    """`listener` is called with each message from inside, and what it returns goes back.

    If it raises anything, as it may when a message makes no sense, the sandbox ends.
    """

    def __init__(self, hand_in: HandIn, what: str, listener: Callable[..., object]) -> None:
        self.computed = self.slept = 0.0  # seconds, in its latest turn
        self.clock_ahead = 0.0  # by all that it has slept
        self._hand_in, self._what, self._listener = hand_in, what, listener
        self._seconds = self._began = 0.0
        self._last_words = ""
        self._ending = False
        self._working = threading.Lock()
        self._instance = Instance(prepare(), self, MEMORY_MB << 20)

    def start(self, kind: str, job: dict[str, object], seconds: float) -> None:
        """Run the hand-in as a "bot" or on a "pico"."""
        self.call("start", json.dumps([kind, self._hand_in, job]), seconds)

    def call(self, export: str, argument: str, seconds: float) -> Any:
        """A turn of at most so many seconds of processor time, so a busy computer costs nobody."""
        if threading.current_thread() is threading.main_thread():
            # Its stack may be small, and Ctrl-C there would be lost in a call back from wasmtime.
            return _aside.submit(self.call, export, argument, seconds).result()
        with self._working:
            if self._ending:
                raise self.nonsense()
            _at_work.add(self)
            self._seconds = seconds
            self.new_turn()
            try:
                return self._instance.call(export, argument)
            except Trap as trap:
                self._ending = True
                if "call stack exhausted" in str(trap):
                    self._blame("", "it goes too deep. Does a function call itself for ever?")
                raise self.nonsense() from None
            finally:
                self.computed = time.thread_time() - self._began
                _at_work.discard(self)

    def new_turn(self) -> float:
        """For a listener, when a program has paused as it should. Returns the last turn's time."""
        before, self._began, self.slept = self._began, time.thread_time(), 0.0
        return self._began - before

    def ask_to_stop(self) -> None:
        self._ending = True

    def close(self) -> None:
        self.ask_to_stop()
        with self._working:
            self._instance.close()

    def nonsense(self) -> Stopped:
        """What to raise when it has ended, or has said what makes no sense."""
        self._blame("", f"the {self._what} stopped its Python.")
        return Stopped(self._last_words)

    def keep_time(self) -> None:
        """The one guard against endless loops."""
        if self._ending:
            raise Trap
        if time.thread_time() - self._began + self.slept > self._seconds:
            self._ending, place = True, ""
            with suppress(Trap):  # as a debugger would, even in the middle of 9 ** 9 ** 9
                place = self._instance.interrupt("locate", _TICKS_TO_LOCATE)
            self._stop(place, TOO_LONG)

    def hear(self, message: bytes) -> bytes:
        if len(message) > _MESSAGE_BYTES_MAX:
            self._stop("", "it prints or sends too much at once.")
        kind, *words = json.loads(message.decode())
        if kind == "memory":
            self._stop(str(words[0]), TOO_BIG)
        if kind == "sleep":  # it counts against the turn, but nobody has to wait for it
            self.slept += (seconds := max(0.0, float(words[0])))
            self.keep_time()
            self.clock_ahead += seconds
            return b"null"
        return json.dumps(self._listener(kind, *words)).encode()

    def _stop(self, place: str, cause: str) -> NoReturn:
        self._blame(place, cause)
        raise Trap

    def _blame(self, place: str, cause: str) -> None:
        where = self._hand_in.name + place[:_PLACE_LETTERS_MAX]
        self._last_words = self._last_words or f"{where}: {cause}"


@cache
def _load() -> Wasm:
    wasm = Wasm(*runtime.load())
    threading.stack_size(4 * compiling.STACK_BYTES)
    atexit.register(_stop_all)
    return wasm


def _stop_all() -> None:
    """Python must not end while a thread is running a sandbox."""
    for sandbox in list(_at_work):
        sandbox.ask_to_stop()
    if _at_work:
        threading.Event().wait(2 * TICK_SECONDS)  # not time.sleep, which a fake board replaces
