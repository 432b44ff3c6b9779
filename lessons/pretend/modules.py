"""What a lesson may import: the fake board's modules, with a cable and a clock."""

from functools import partial
from typing import Any

from lessons.pretend.pico import Pico
from ligretto_desktop.fakes.board import module
from ligretto_desktop.fakes.buses import UART
from ligretto_desktop.fakes.pins import Pin

_BITS_A_BYTE = 10  # with its start and stop bits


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


def modules_for(pico: Pico) -> dict[str, Any]:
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
