"""How far a long command has come."""

import sys

_WIDTH = 20


class Bar:
    """It grows on a terminal. Anywhere else it prints so many `lines`, at even steps."""

    def __init__(self, thing: str, total: int, lines: int = 0) -> None:
        self._thing, self._total = thing, total
        self._live = sys.stderr.isatty()
        self._steps = total if self._live else lines
        self._step = -1 if self._live else 0
        self._shown = self._detail = ""

    def show(self, done: int, detail: str = "") -> None:
        """On a terminal, the `detail` keeps it moving through a long step."""
        step = done * self._steps // self._total
        if step == self._step and (detail == self._detail or not self._live):
            return
        filled = "#" * (done * _WIDTH // self._total)
        self._step, self._detail = step, detail
        self._shown = f"[{filled:<{_WIDTH}}] {self._thing} {done} of {self._total}{detail}"
        end = "\r" if self._live and done < self._total else "\n"
        print(self._shown, end=end, file=sys.stderr, flush=True)

    def wipe(self) -> None:
        if self._live:
            print(" " * len(self._shown), end="\r", file=sys.stderr, flush=True)

    def interrupt(self, line: str) -> None:
        """Print a line over it."""
        print(line.ljust(len(self._shown) if self._live else 0), file=sys.stderr)
