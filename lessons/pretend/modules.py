"""As much of CircuitPython's `board`, `digitalio`, `busio` and `time` as the lessons need."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from lessons.pretend.pico import Pico

_PINS = ["LED", *(f"GP{number}" for number in (*range(23), 26, 27, 28))]
_BITS_A_BYTE = 10  # with its start and stop bits
_POLL_MS = 0.5


class Pull:
    UP = "up"
    DOWN = "down"


class Direction:
    INPUT = "input"
    OUTPUT = "output"


class DigitalInOut:
    def __init__(self, pico: Pico, pin: str) -> None:
        if pin not in _PINS:
            raise TypeError(f"{pin!r} is not a pin, such as board.GP15")
        self._pico, self._pin = pico, pin
        self._output = False
        self.switch_to_input()

    def switch_to_input(self, pull: str | None = None) -> None:
        self.direction, self.pull = Direction.INPUT, pull

    def switch_to_output(self, value: bool = False) -> None:
        self.direction = Direction.OUTPUT
        self.value = value

    @property
    def value(self) -> bool:
        if self.direction == Direction.OUTPUT:
            return self._output
        if self._pico.is_pressed(self._pin):
            return False
        if self.pull is None:  # a pin that nothing holds picks up the hum of the mains
            return self._pico.now_ms % 20 < 10
        return self.pull == Pull.UP

    @value.setter
    def value(self, high: bool) -> None:
        if self.direction != Direction.OUTPUT:
            raise AttributeError("Cannot set value when direction is input.")
        if self._pin == "LED" and high and not self._output:
            self._pico.lit_at_ms = self._pico.now_ms
        self._output = bool(high)


class UART:
    def __init__(
        self,
        pico: Pico,
        tx: str,
        rx: str,
        *,
        baudrate: int = 9600,
        timeout: float = 1,
        receiver_buffer_size: int = 64,
    ) -> None:
        if (tx, rx) != ("GP0", "GP1"):
            raise ValueError("the cable is on board.GP0 (TX) and board.GP1 (RX), in that order")
        self.timeout = timeout
        self._pico = pico
        self._byte_ms = 1000 * _BITS_A_BYTE / baudrate
        self._room = receiver_buffer_size
        self._buffer = bytearray()
        self._free_at_ms = 0.0

    @property
    def in_waiting(self) -> int:
        arriving = self._pico.arriving
        while arriving and arriving[0][0] <= self._pico.now_ms:
            _, byte = arriving.popleft()
            if len(self._buffer) < self._room:  # a full buffer loses bytes without a word
                self._buffer.append(byte)
        return len(self._buffer)

    def write(self, data: bytes | str) -> int:
        data = data.encode() if isinstance(data, str) else bytes(memoryview(data))
        for byte in data:
            self._free_at_ms = max(self._free_at_ms, self._pico.now_ms) + self._byte_ms
            if self._pico.neighbour:
                self._pico.neighbour.arriving.append((self._free_at_ms, byte))
        return len(data)

    def read(self, count: int | None = None) -> bytes | None:
        return self._read(lambda data: len(data) == count)

    def readline(self) -> bytes | None:
        return self._read(lambda data: data.endswith(b"\n"))

    def reset_input_buffer(self) -> None:
        del self._buffer[: self.in_waiting]

    def _read(self, enough: Callable[[bytearray], bool]) -> bytes | None:
        data, quiet_ms = bytearray(), 0.0
        while not enough(data):
            if self.in_waiting:
                data.append(self._buffer.pop(0))
                quiet_ms = 0
            elif quiet_ms >= 1000 * self.timeout:
                break
            else:
                self._pico.spend(_POLL_MS)
                quiet_ms += _POLL_MS
        return bytes(data) or None


def modules_for(pico: Pico) -> dict[str, Callable[[], object]]:
    """For each name that a lesson may import, a function that gives the module."""

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        pico.spend(1000 * seconds)

    def lcd() -> ModuleType:
        from ligretto_desktop.display import VirtualDisplay

        pico.display = pico.display or VirtualDisplay(240, 240)
        return _module("lcd", display=pico.display)

    return {
        "board": lambda: _module("board", **{pin: pin for pin in _PINS}),
        "busio": lambda: _module("busio", UART=partial(UART, pico)),
        "digitalio": lambda: _module(
            "digitalio", DigitalInOut=partial(DigitalInOut, pico), Pull=Pull, Direction=Direction
        ),
        "displayio": _displayio,
        "lcd": lcd,
        "random": lambda: pico.chance,
        "time": lambda: _module(
            "time",
            sleep=sleep,
            monotonic=lambda: pico.now_ms / 1000,
            monotonic_ns=lambda: int(pico.now_ms * 1_000_000),
        ),
    }


def _displayio() -> ModuleType:
    importlib.import_module("ligretto_desktop.blinka")
    blinka: Any = importlib.import_module("displayio")

    class Bitmap(blinka.Bitmap):
        def __setitem__(self, index: Any, value: int) -> None:
            # A board refuses a pixel off the edge, which Blinka lets pass.
            point = index if isinstance(index, tuple) else ()
            for axis, at, size in zip("xy", point, (self.width, self.height)):
                if not isinstance(at, int):
                    raise TypeError(f"{axis} must be a whole number, not {at!r}. Divide with //")
                if not 0 <= at < size:
                    raise IndexError(f"{axis} must be 0 to {size - 1}, not {at}")
            super().__setitem__(index, value)

    return _module("displayio", **{**vars(blinka), "Bitmap": Bitmap})


def _module(name: str, /, **contents: Any) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(contents)
    return module
