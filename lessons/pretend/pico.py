"""Runs a pupil's program on a clock of its own, so that every run is quick and comes out alike."""

import ast
import builtins
import sys
import threading
from bisect import bisect_right, insort
from collections import deque
from collections.abc import Sequence
from random import Random
from types import CodeType, FrameType
from typing import Any

from ligretto.reading import bot_file
from ligretto_desktop.errors import UserError
from ligretto_desktop.fakes.board import Board, module
from ligretto_desktop.fakes.pins import Pin

_LINE_MS = 0.05  # what a line of Python is taken to cost


def _compile(source: str, file: str) -> CodeType:
    tree = ast.parse(source, file)
    for node in ast.walk(tree):
        # Python reports no lines from `while True: pass`, so the clock would stand still.
        if isinstance(node, ast.While) and isinstance(node.body[0], ast.Pass):
            node.body[0] = ast.copy_location(ast.Expr(ast.Name("__name__", ast.Load())), node)
    return compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)


class Pico(Board):
    """The program has a thread, but runs only while `run_until` waits for it."""

    def __init__(self, name: str, chance: Random) -> None:
        super().__init__("raspberry_pi_pico")
        self.name = name
        self.chance = chance
        self.now_ms = 0.0
        self.neighbour: Pico | None = None
        self.arriving: deque[tuple[float, int]] = deque()  # bytes on the cable, and when they land
        self.lit_at_ms: float | None = None
        self.printed = 0
        self._edges: dict[str, list[float]] = {}  # when each pin's button closes, opens, closes...
        self._limit_ms = 0.0
        self._ended = False
        self._fault = ""
        self._go, self._paused = threading.Semaphore(0), threading.Semaphore(0)

    def load(self, file: str, modules: dict[str, Any]) -> None:
        def import_(name: str, *args: Any) -> object:
            if name == "lcd":  # lesson 2's file that starts the screen
                return module(name, display=self.display or self.build_in_screen(240, 240))
            return modules.get(name) or __import__(name, *args)

        source = bot_file.read(file)
        given = vars(builtins) | {"__import__": import_, "print": self._print}
        names = {"__name__": "__main__", "__builtins__": given}
        threading.Thread(target=self._run, args=(file, source, names), daemon=True).start()

    def run_until(self, ms: float) -> None:
        if not self._ended and self.now_ms < ms:
            self._limit_ms = ms
            self._go.release()
            self._paused.acquire()
        if self._fault:
            raise UserError(self._fault)

    def wait(self, ms: float) -> None:
        """For the program's thread: let this much time go by."""
        self.now_ms += ms
        self.now = int(self.now_ms)
        if self.now_ms >= self._limit_ms:
            self._paused.release()
            self._go.acquire()

    def press(self, pin: str, at_ms: float, edges_ms: Sequence[float] = (0, 80)) -> None:
        """The button's contacts close and open in turn, this long after `at_ms`."""
        for edge in edges_ms:
            insort(self._edges.setdefault(pin, []), at_ms + edge)

    def is_pushed(self, pin: Pin) -> bool:
        return bisect_right(self._edges.get(pin.names[0], ()), self.now_ms) % 2 == 1

    def drive(self, pin: Pin, high: bool) -> None:
        if "LED" in pin.names and high and not pin.value:
            self.lit_at_ms = self.now_ms
        super().drive(pin, high)

    def _run(self, file: str, source: str, names: dict[str, Any]) -> None:
        def count_lines(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_code.co_filename != file:
                return None
            self.wait(_LINE_MS)
            return count_lines

        self._go.acquire()
        try:
            program = _compile(source, file)
            sys.settrace(count_lines)
            exec(program, names)
        except SystemExit:
            pass
        except BaseException as error:  # noqa: BLE001 - the file may raise anything
            self._fault = bot_file.explain(file, error, [*names, "print"])
        self._ended = True
        self._paused.release()

    def _print(self, *words: object, sep: str = " ", end: str = "\n") -> None:
        text = sep.join(map(str, words)) + end
        self.printed += 1
        for line in text.removesuffix("\n").split("\n"):
            print(f"{self.name:>5} | {line}")
