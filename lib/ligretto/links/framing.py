"""Packets on a stream of bytes, for the UART ring and for USB.

A frame is seven bytes of header and then the packet, which ends in its own CRC-32:

    0xA5, packet size, hops left, sender (3 bytes), check (makes the header sum to 0 mod 256)

Nothing is escaped. When a frame proves bad, the search goes on from its second byte, so a good
frame that a broken one ran into is still found.
"""

from __future__ import annotations

from ligretto_core.link import PACKET_MAX, Link, intact
from ligretto_core.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_START = 0xA5
HEADER_BYTES = 7
_PATIENCE_MS = 50  # for the rest of a frame; the longest takes 6 ms on the wire
_BYTES_IN_A_PASS = 11  # so many arrive while the game's loop goes round once
_GLANCES = 40  # at the port, which take a board about as long
_TRIES = 6  # frames or runs of noise that one call deals with, however much is waiting


def own_sender() -> int:
    """Three bytes of this board's serial number, boiled down."""
    from binascii import crc32

    import microcontroller

    return crc32(microcontroller.cpu.uid) & 0xFFFFFF


class FramedLink(Link):
    """Finds frames in what `port` reads. A subclass says how they are written."""

    heard = 0  # good frames from other devices

    def __init__(self, port: Any, sender: int, hops: int) -> None:
        self._port = port
        self._sender = sender
        self._own_header = bytearray((_START, 0, hops)) + sender.to_bytes(3, "little") + b"\0"
        self._own_sum = sum(self._own_header)
        self._bytes = bytearray(HEADER_BYTES + PACKET_MAX)  # a frame always starts at index 0
        self._view = memoryview(self._bytes)
        self._header = self._view[:HEADER_BYTES]
        self._packets: dict[int, memoryview] = {}  # by size, since making a view allocates
        self._packet: memoryview | None = None  # where it goes, once its header has passed
        self._held = 0
        self._lacking = HEADER_BYTES  # there is nothing to do until so many more have come
        self._waiting_since = -1

    def receive_into(self, buffer: bytearray, now: int) -> int:
        if self._packet is not None:  # a frame's last few bytes are worth waiting for
            for _ in range(_GLANCES):
                if not 0 < self._lacking - self._port.in_waiting <= _BYTES_IN_A_PASS:
                    break
        if self._port.in_waiting < self._lacking and (
            self._waiting_since < 0 or since(now, self._waiting_since) < _PATIENCE_MS
        ):
            return 0
        frame = self._bytes
        for _ in range(_TRIES):
            if self._packet is None:
                if not self._fill(self._header, 0, HEADER_BYTES):
                    return 0
                self._packet = self._check_header()
            packet, size = self._packet, frame[1]
            end = HEADER_BYTES + size
            if packet is None:
                self._skip_noise()
            elif not self._fill(packet, HEADER_BYTES, end):
                if self._waiting_since < 0:
                    self._waiting_since = now
                if since(now, self._waiting_since) < _PATIENCE_MS:
                    return 0
                self._skip_noise()
            elif not intact(packet):
                self._skip_noise()
            elif frame[3] | frame[4] << 8 | frame[5] << 16 == self._sender:
                self._came_round(frame[2])
                self._discard(end)
            else:
                self._pass_on(self._header, packet, now)
                buffer[:size] = packet
                self._discard(end)
                self.heard += 1
                return size
        return 0

    def _check_header(self) -> memoryview | None:
        """The place for the packet, if the header is a good one."""
        frame, size = self._bytes, self._bytes[1]
        if frame[0] != _START or sum(self._header) & 0xFF or size > PACKET_MAX:
            return None
        if size not in self._packets:
            self._packets[size] = self._view[HEADER_BYTES : HEADER_BYTES + size]
        return self._packets[size]

    def _header_for(self, size: int) -> bytearray:
        header = self._own_header
        header[1] = size
        header[6] = -(self._own_sum + size) & 0xFF
        return header

    def _pass_on(self, header: memoryview, packet: memoryview, now: int) -> None:
        """Another device's frame has arrived."""

    def _came_round(self, hops_left: int) -> None:
        """One of our own frames has arrived."""

    def _fill(self, part: memoryview, start: int, end: int) -> bool:
        """Complete a part of the frame, but only once all of it has come: that saves slicing."""
        held = self._held
        if held < end and self._port.in_waiting >= end - held:
            held += self._port.readinto(part if held == start else self._view[held:end]) or 0
        self._held, self._lacking = held, end - held
        return held >= end

    def _skip_noise(self) -> None:
        self.dropped += 1
        if self._held < len(self._bytes):  # take a big bite, to keep up with a noisy line
            self._held += self._port.readinto(self._view[self._held :]) or 0
        start = self._bytes.find(b"\xa5", 1, self._held)
        self._discard(start if start > 0 else self._held)

    def _discard(self, count: int) -> None:
        left = self._held - count
        if left:
            self._view[:left] = self._view[count : self._held]
        self._held, self._lacking = left, HEADER_BYTES - left
        self._packet, self._waiting_since = None, -1
