"""One or two pretend Picos that run the same file, and the clock and the cable that they share."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from lessons.pretend.pico import Pico
from ligretto_desktop.fakes.board import module
from ligretto_desktop.fakes.buses import UART
from ligretto_desktop.fakes.pins import Pin

_SLICE_MS = 2  # how far one Pico may run ahead of the other
_BITS_A_BYTE = 10  # with its start and stop bits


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
            pico.load(self._file, _modules_for(pico))
        self.run(300)
        return self._picos

    def run(self, ms: float, until: Callable[[], object] = lambda: False) -> None:
        end = self.now_ms + ms
        while self.now_ms < end and not until():
            self.now_ms += _SLICE_MS
            for pico in self._picos:
                pico.run_until(self.now_ms)


class Cable(UART):
    def __init__(self, pico: Pico, tx: Pin, rx: Pin, **options: Any) -> None:
        if (tx, rx) != (pico.pins["GP0"], pico.pins["GP1"]):
            raise ValueError("the cable is on board.GP0 (TX) and board.GP1 (RX), in that order")
        super().__init__(tx, rx, **options)
        self._pico = pico
        self._free_at_ms = 0.0

    def _carry(self, data: bytes) -> None:
        byte_ms = 1000 * _BITS_A_BYTE / self.baudrate
        for byte in data:
            self._free_at_ms = max(self._free_at_ms, self._pico.now_ms) + byte_ms
            if self._pico.neighbour:
                self._pico.neighbour.arriving.append((self._free_at_ms, byte))

    def _catch_up(self) -> None:
        arriving = self._pico.arriving
        while arriving and arriving[0][0] <= self._pico.now_ms:
            self.arrive(bytes([arriving.popleft()[1]]))


def _modules_for(pico: Pico) -> dict[str, Any]:
    """What a lesson may import: the fake board's modules, with a cable and a clock."""
    return pico.modules | {
        "busio": module("busio", pico.modules["busio"], UART=partial(Cable, pico)),
        "random": pico.chance,
        "time": module(
            "time",
            sleep=pico.sleep,
            monotonic=lambda: pico.now_ms / 1000,
            monotonic_ns=lambda: int(pico.now_ms * 1_000_000),
        ),
    }
