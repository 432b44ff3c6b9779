"""A ring of cables: each board's TX to the next one's RX, and all grounds joined.

Two boards are a crossed cable. Every board passes each frame on, and its sender takes it off.
To a self-test: `heard` and `dropped` both 0 is silence, `dropped` alone is noise, and `ring_size`
is set once our own packets come round.
"""

from __future__ import annotations

from ligretto.links.framing import FramedLink, own_sender
from ligretto_core.ticks import MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BAUD = 115200
BUFFER_BYTES = 2048  # a deal's burst, or a second of a full table; SAMD51 needs 2**n
_HOPS = 16  # so a frame whose sender has gone dies out
_BYTES_A_MS = 10  # a little under the line's speed, which leaves room for the others
_BACKLOG_BYTES = 100  # a write blocks, so refuse packets beyond about 10 ms of them


def open_link(tx: Any, rx: Any) -> UartLink:
    import busio

    uart = busio.UART(tx, rx, baudrate=BAUD, timeout=0, receiver_buffer_size=BUFFER_BYTES)
    return UartLink(uart, own_sender())


class UartLink(FramedLink):
    name = "uart"

    def __init__(self, uart: Any, sender: int) -> None:
        super().__init__(uart, sender, _HOPS)
        self._backlog = 0
        self._sent_at = 0

    def send(self, packet: memoryview, now: int) -> bool:
        quiet_ms = (now - self._sent_at) & MASK
        backlog = max(0, self._backlog - quiet_ms * _BYTES_A_MS) if quiet_ms < 100 else 0
        if backlog > _BACKLOG_BYTES:
            return False
        size = len(packet)
        header = self._header_for(size)
        self._port.write(header)
        self._port.write(packet)
        self._backlog = backlog + len(header) + size
        self._sent_at = now
        return True

    def close(self) -> None:
        self._port.deinit()

    def _pass_on(self, header: memoryview, packet: memoryview) -> None:
        if 1 < header[2] <= _HOPS:
            header[2] -= 1
            header[6] = (header[6] + 1) & 0xFF
            self._port.write(header)
            self._port.write(packet)

    def _came_round(self, hops_left: int) -> None:
        self.ring_size = _HOPS + 1 - hops_left
