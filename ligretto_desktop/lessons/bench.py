"""One or two pretend Picos, and the clock and the cable that they share."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from ligretto_desktop.fakes.board import module
from ligretto_desktop.fakes.buses import UART
from ligretto_desktop.fakes.pins import Pin
from ligretto_desktop.lessons.pico import Pico
from ligretto_desktop.lessons.program import Program

ALONE, PAIR = ("Pico",), ("Left", "Right")
_BITS_A_BYTE = 10  # with its start and stop bits
_BACKLOG_MS = 1000  # after which a write waits for the wire


class Bench:
    def __init__(self, seed: int | str, show: Callable[[Pico, str], object]) -> None:
        self.now_ms = 0.0
        self.slice_ms = 2  # how far one Pico may run ahead of the other
        self.chance = Random(seed)
        self.picos: list[Pico] = []
        self.latency_ms = 0.0
        self.baud_max = float("inf")
        self.plugged_in = True
        self.tamper: Callable[[Pico, bytes], bytes] = lambda sender, data: data
        self._show = show

    def plug_in(self, *programs: Program, dice: type[Random] = Random) -> list[Pico]:
        """Give each program a Pico. Two are joined by a crossed cable."""
        for name, program in zip(PAIR if programs[1:] else ALONE, programs):
            show = partial(self._show_for, len(self.picos))
            self.picos.append(pico := Pico(name, dice(self.chance.random()), show))
            pico.load(program, self._modules_for(pico))
        if len(self.picos) == 2:
            self.picos[0].neighbour, self.picos[1].neighbour = self.picos[::-1]
        return self.picos

    def run(self, ms: float, until: Callable[[], object] = lambda: False) -> None:
        end = self.now_ms + ms
        while self.now_ms < end and not until():
            self.now_ms += self.slice_ms
            for pico in self.picos:
                pico.run_until(self.now_ms)

    def end_lines(self) -> None:
        for pico in self.picos:
            pico.console.end_line()

    def _show_for(self, at: int, line: str) -> None:
        self._show(self.picos[at], line)

    def _modules_for(self, pico: Pico) -> dict[str, Any]:
        """What a lesson may import: the fake board's modules, with a cable and a clock."""
        return pico.modules | {
            "busio": module("busio", pico.modules["busio"], UART=partial(_Cable, self, pico)),
            "random": pico.chance,
            "time": module(
                "time",
                sleep=pico.sleep,
                time=lambda: int(pico.now_ms // 1000),
                monotonic=lambda: pico.now_ms / 1000,
                monotonic_ns=lambda: int(pico.now_ms * 1_000_000),
            ),
        }


class _Cable(UART):
    def __init__(self, bench: Bench, pico: Pico, tx: Pin, rx: Pin, **options: Any) -> None:
        if (tx, rx) != (pico.pins["GP0"], pico.pins["GP1"]):
            raise ValueError("the cable is on board.GP0 (TX) and board.GP1 (RX), in that order")
        super().__init__(tx, rx, **options)
        self._bench, self._pico = bench, pico
        self._free_at_ms = 0.0

    def _carry(self, data: bytes) -> None:
        bench, pico = self._bench, self._pico
        byte_ms = 1000 * _BITS_A_BYTE / min(self.baudrate, bench.baud_max)
        for byte in bench.tamper(pico, data):
            self._free_at_ms = max(self._free_at_ms, pico.now_ms) + byte_ms
            if pico.neighbour and bench.plugged_in:
                pico.neighbour.arriving.append((self._free_at_ms + bench.latency_ms, byte))
            if self._free_at_ms > pico.now_ms + _BACKLOG_MS:
                pico.wait(byte_ms)

    def _catch_up(self) -> None:
        arriving = self._pico.arriving
        while arriving and arriving[0][0] <= self._pico.now_ms:
            self.arrive(bytes([arriving.popleft()[1]]))
