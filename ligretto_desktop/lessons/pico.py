"""Runs a pupil's program on a clock of its own, so that every run is quick and comes out alike."""

import builtins
import sys
import threading
from bisect import bisect_right, insort
from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from types import FrameType, ModuleType
from typing import Any, NoReturn

from ligretto.files import bot_file
from ligretto_desktop.errors import UserError
from ligretto_desktop.fakes.board import Board, module
from ligretto_desktop.fakes.pins import Pin
from ligretto_desktop.handins.console import Console
from ligretto_desktop.lessons.program import Program

A, B = "GP15", "GP17"
STUCK_SECONDS = 10.0  # of real time, without a pause
_LINE_MS = 0.05  # what a line of Python is taken to cost
_SCAN_MS = 20  # how often `keypad` looks at its keys


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() would wait for ever, since a pretend Pico has no keyboard")


class Pico(Board):
    """The program has a thread, but runs only while `run_until` waits for it."""

    def __init__(self, name: str, chance: Random, show: Callable[[str], object]) -> None:
        super().__init__("raspberry_pi_pico")
        self.name = name
        self.chance = chance
        self.now_ms = 0.0
        self.neighbour: Pico | None = None
        self.arriving: deque[tuple[float, int]] = deque()  # bytes on the cable, and when they land
        self.lit_at_ms: float | None = None
        self.edges: dict[str, list[float]] = {}  # when each pin's button closes, opens, closes...
        self.names: dict[str, Any] = {"__name__": "__main__"}  # the program's globals
        self.console = Console(show, float("inf"), lambda: None)
        self.ended = self.has_looked = False  # at a button
        self._limit_ms = self._scan_at_ms = 0.0
        self._fault = ""

    def load(self, program: Program, modules: dict[str, Any]) -> None:
        def import_(name: str, *args: Any) -> object:
            if name == "lcd":  # lesson 2's file that starts the screen
                return module(name, display=self.display or self.build_in_screen(240, 240))
            if name in program.helpers and name not in modules:
                helper = modules[name] = ModuleType(name)
                vars(helper)["__builtins__"] = given
                exec(program.compile(*program.helpers[name]), vars(helper))
            return modules.get(name) or __import__(name, *args)

        def print_(*words: object, file: Any = None, **options: Any) -> None:
            print(*words, file=file or self.console.text, **options)

        self._program = program
        modules["sys"] = module("sys", sys, stdout=self.console.text, stderr=self.console.text)
        given = vars(builtins) | {"__import__": import_, "print": print_, "input": _no_input}
        self.names["__builtins__"] = given | {"exit": sys.exit, "quit": sys.exit}
        self.start(lambda: exec(program.compile(program.file, program.source), self.names))

    def start(self, work: Callable[[], object]) -> None:
        """Leave whatever is running where it is, and run this."""
        self.ended, self._fault = False, ""
        self._go, self._paused = threading.Lock(), threading.Lock()
        self._go.acquire()
        self._paused.acquire()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def run_until(self, ms: float) -> None:
        if not self.ended and self.now_ms < ms:
            self._limit_ms = ms
            self._go.release()
            if not self._paused.acquire(timeout=STUCK_SECONDS):
                self.ended = True
                self._fault = f"{self.where()}: it took too long. Is there an endless loop?"
        if self._fault:
            raise UserError(self._fault)

    def where(self) -> str:
        """The file, and the line that its program has come to."""
        file = self._program.file
        frame = sys._current_frames().get(self._thread.ident or 0)
        while frame and frame.f_code.co_filename != file:
            frame = frame.f_back
        return f"{file} line {frame.f_lineno}" if frame else file

    def wait(self, ms: float) -> None:
        """For the program's thread: let this much time go by."""
        self.now_ms += ms
        self.now = int(self.now_ms)
        if self.now_ms >= self._limit_ms:
            self._paused.release()
            self._go.acquire()
        if self.controls and self.now_ms >= self._scan_at_ms:
            self._scan_at_ms = self.now_ms + _SCAN_MS
            for scan in self.controls.values():
                scan(False)  # each asks `is_pushed` for itself

    def press(self, pin: str, at_ms: float, edges_ms: Sequence[float] = (0, 80)) -> None:
        """The button's contacts close and open in turn, this long after `at_ms`."""
        for edge in edges_ms:
            insort(self.edges.setdefault(pin, []), at_ms + edge)

    def is_pushed(self, pin: Pin) -> bool:
        self.has_looked = True
        return bisect_right(self.edges.get(pin.names[0], ()), self.now_ms) % 2 == 1

    def drive(self, pin: Pin, high: bool) -> None:
        if "LED" in pin.names and high and not pin.value:
            self.lit_at_ms = self.now_ms
        super().drive(pin, high)

    def _run(self, work: Callable[[], object]) -> None:
        def count_lines(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_code.co_filename not in files:
                return None
            self.wait(_LINE_MS)
            return count_lines

        program = self._program
        files = {program.file, *(file for file, _ in program.helpers.values())}
        self._go.acquire()
        try:
            sys.settrace(count_lines)
            work()
        except SystemExit:
            pass
        except BaseException as error:  # noqa: BLE001 - the file may raise anything
            self._fault = bot_file.explain(program.file, error, [*self.names, "print"])
        sys.settrace(None)
        self.ended = True
        self._paused.release()
