"""A ring of cables: each board's TX to the next one's RX, and all grounds joined.

Two boards are a crossed cable. Every board passes each frame on, and its sender takes it off.
To a self-test: `heard` and `dropped` both 0 is silence, `dropped` alone is noise, and `ring_size`
is set once our own packets come round.
"""

from __future__ import annotations

from ligretto.links.framing import HEADER_BYTES, FramedLink, own_sender
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BAUD = 115200
BUFFER_BYTES = 2048  # a deal's burst, or a second of a full table; SAMD51 needs 2**n
_HOPS = 16  # so a frame whose sender has gone dies out
_BYTES_A_MS = 11  # just under the line's speed
_OWN_BYTES = 100  # a write blocks, so refuse packets beyond about 10 ms of our own
_WIRE_BYTES = 400  # and while so much is yet to leave, or a busy ring would fall ever further back


def open_link(tx: Any, rx: Any) -> UartLink:
    import busio

    uart = busio.UART(tx, rx, baudrate=BAUD, timeout=0, receiver_buffer_size=BUFFER_BYTES)
    try:
        return UartLink(uart, own_sender())
    except MemoryError:
        uart.deinit()  # or the next try would find its pins in use
        raise


class UartLink(FramedLink):
    name = "uart"

    def __init__(self, uart: Any, sender: int) -> None:
        super().__init__(uart, sender, _HOPS)
        self._own = self._on_wire = 0  # bytes that are still going out
        self._drained_at = 0

    def send(self, packet: memoryview, now: int) -> bool:
        self._drain(now)
        if self._own > _OWN_BYTES or self._on_wire > _WIRE_BYTES:
            return False
        size = len(packet)
        self._port.write(self._header_for(size))
        self._port.write(packet)
        self._own += HEADER_BYTES + size
        self._on_wire += HEADER_BYTES + size
        return True

    def close(self) -> None:
        self._port.deinit()

    def _pass_on(self, header: memoryview, packet: memoryview, now: int) -> None:
        if 1 < header[2] <= _HOPS:
            header[2] -= 1
            header[6] = (header[6] + 1) & 0xFF
            self._port.write(header)
            self._port.write(packet)
            self._drain(now)
            self._on_wire += HEADER_BYTES + header[1]

    def _came_round(self, hops_left: int) -> None:
        self.ring_size = _HOPS + 1 - hops_left

    def _drain(self, now: int) -> None:
        ms, self._drained_at = age(now, self._drained_at), now
        gone = (ms if ms < 1000 else 1000) * _BYTES_A_MS
        self._own = self._own - gone if self._own > gone else 0
        self._on_wire = self._on_wire - gone if self._on_wire > gone else 0
