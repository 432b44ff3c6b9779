"""`busio`, with the pins that each chip can form a bus from."""

from __future__ import annotations

from typing import Any

from ligretto_desktop.fakes.pins import Part, Pin, free, require
from ligretto_desktop.fakes.serial import Uart


class _Bus(Part):
    _locked = False

    def _take_unit(self, kind: type, pins: list[Pin], units: set[int]) -> None:
        """An RP2 has two units of each kind, and all of a bus's pins must belong to one."""
        if all(pin.number >= 0 for pin in pins):
            require(len(units) == 1)
            if any(other._units == units for other in pins[0].circuit.users(kind)):
                raise ValueError(f"{kind.__name__} peripheral in use")
        self._units = units
        self._claim(pins)

    def try_lock(self) -> bool:
        self._check()
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def _check_lock(self) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")


def _sits(pin: Pin | None, every: int, *places: int) -> bool:
    return pin is None or pin.number < 0 or pin.number % every in places


class UART(Uart, _Bus):
    """What it writes arrives at `next`, if a test has wired that."""

    next: Uart | None = None

    def __init__(self, tx: Pin | None = None, rx: Pin | None = None, **options: Any) -> None:
        pins = free(tx, rx)
        if not pins:
            raise ValueError("tx and rx cannot both be None")
        Uart.__init__(self, **options)
        chip = pins[0].circuit.chip
        spare = 2 * (chip == "rp2350")  # which can use a UART's other two pins as well
        require(_sits(tx, 4, 0, spare) and _sits(rx, 4, 1, 1 + spare))
        if chip == "samd51" and self._size & (self._size - 1):
            raise ValueError("receiver_buffer_size must be power of 2")
        self._take_unit(UART, pins, {(pin.number + 4) // 8 % 2 for pin in pins})
        self.written = bytearray()

    def deinit(self) -> None:
        Uart.deinit(self)
        Part.deinit(self)

    def _carry(self, data: bytes) -> None:
        self.written += data
        if self.next:
            self.next.arrive(data)

    def _wait(self, ms: float) -> None:
        self._circuit.wait(ms)


class SPI(_Bus):
    def __init__(self, clock: Pin, MOSI: Pin | None = None, MISO: Pin | None = None) -> None:  # noqa: N803
        pins = free(clock, MOSI, MISO)
        if len(pins) < 2:
            raise ValueError("Must provide MISO or MOSI pin")
        require(_sits(clock, 4, 2) and _sits(MOSI, 4, 3) and _sits(MISO, 4, 0))
        self._take_unit(SPI, pins, {pin.number // 8 % 2 for pin in pins})

    def configure(self, **_: int) -> None:
        self._check_lock()


class I2C(_Bus):
    def __init__(self, scl: Pin, sda: Pin, *, frequency: int = 100_000, timeout: int = 255) -> None:
        pins = free(scl, sda)
        require(_sits(scl, 2, 1) and _sits(sda, 2, 0))
        self._take_unit(I2C, pins, {pin.number // 2 % 2 for pin in pins})

    def probe(self, address: int) -> bool:
        return address in self.scan()

    def scan(self) -> list[int]:
        self._check_lock()
        return list(self._circuit.i2c_devices)
