"""One or two pretend Picos that run the same file, and the clock that they share."""

from collections.abc import Callable
from random import Random

from lessons.pretend.modules import modules_for
from lessons.pretend.pico import Pico

_SLICE_MS = 2  # how far one Pico may run ahead of the other


class Bench:
    def __init__(self, file: str, seed: int) -> None:
        self.now_ms = 0.0
        self.chance = Random(seed)
        self._file = file
        self._picos: list[Pico] = []

    def plug_in(self, *names: str) -> list[Pico]:
        """Start a Pico for each name. Two are joined by a crossed cable."""
        self._picos = [Pico(name, Random(self.chance.random())) for name in names]
        if len(names) == 2:
            self._picos[0].neighbour, self._picos[1].neighbour = self._picos[::-1]
        for pico in self._picos:
            pico.load(self._file, modules_for(pico))
        self.run(300)
        return self._picos

    def run(self, ms: float, until: Callable[[], object] = lambda: False) -> None:
        end = self.now_ms + ms
        while self.now_ms < end and not until():
            self.now_ms += _SLICE_MS
            for pico in self._picos:
                pico.run_until(self.now_ms)
