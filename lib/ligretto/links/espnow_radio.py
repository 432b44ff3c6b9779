"""ESP-NOW broadcasts between ESP32 boards: no wires, no access point, no addresses."""

from __future__ import annotations

from ligretto_core.link import PACKET_MAX, Link, intact
from ligretto_core.ticks import MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BUFFER_BYTES = 4096  # a deal's burst and most of a second of a full table
_IN_FLIGHT = 4  # well under the radio's own queue, which blocks for 2 s when it is full
_STUCK_MS = 1000
_RESTART_MS = 250  # between restarts, so that a lasting fault can't take all our time
_TRIES = 8


def open_link() -> Link:
    try:
        import espnow
    except ImportError:
        link = Link()
        link.name = "espnow"
        link.trouble = "This board has no ESP-NOW radio"
        return link
    return EspNowLink(espnow)


class EspNowLink(Link):
    name = "espnow"
    restarts = 0

    def __init__(self, espnow: Any) -> None:
        self._espnow = espnow
        self._radio: Any = None  # compare with None: a radio with nothing to read is falsy
        self._restarted_at = -1
        self._sent_at = 0
        self._sent = self._read = self._overflows = 0
        self._start()

    def send(self, packet: memoryview, now: int) -> bool:
        radio = self._radio
        if radio is None:
            return False
        if self._sent - radio.send_success - radio.send_failure >= _IN_FLIGHT:
            if (now - self._sent_at) & MASK > _STUCK_MS:
                self._stop("The radio can't get a word in")
            return False
        try:
            radio.send(packet, self._everyone)
        except OSError as error:
            self._stop(f"The radio can't send: {error}")
            return False
        self._sent += 1
        self._sent_at = now
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        if self._radio is None and not self._restart(now):
            return 0
        tries = _TRIES
        # The buffer has no lock, and the radio counts a packet only when all of it is there.
        while tries and self._radio.read_success != self._read:
            tries -= 1
            try:
                arrival = self._radio.read()
            except ValueError:
                arrival = None
            if arrival is None:
                # CircuitPython's bug 9816: the buffer is corrupt, and only a new one helps.
                self.dropped += 1
                self._stop("The radio is restarting")
                self._restart(now)
                return 0
            self._read += 1
            overflows = self._radio.read_failure
            self.dropped += overflows - self._overflows
            self._overflows = overflows
            packet = arrival.msg
            size = len(packet)
            if size <= PACKET_MAX and intact(packet):
                buffer[:size] = packet
                return size
            self.dropped += 1
        return 0

    def close(self) -> None:
        self._stop("")
        self._espnow = None

    def _start(self) -> None:
        self._sent = self._read = self._overflows = 0
        try:
            self._radio = self._espnow.ESPNow(buffer_size=BUFFER_BYTES)
            # A broadcast needs this peer both in the list and named in each send.
            self._everyone = self._espnow.Peer(mac=b"\xff" * 6)
            self._radio.peers.append(self._everyone)
            self.trouble = ""
        except (OSError, RuntimeError, MemoryError) as error:
            self._stop(f"The radio won't start: {error}")

    def _stop(self, trouble: str) -> None:
        radio, self._radio = self._radio, None
        self.trouble = trouble
        if radio is not None:
            try:
                radio.deinit()
            except OSError as error:
                self.trouble = f"The radio won't stop: {error}"

    def _restart(self, now: int) -> bool:
        due = self._restarted_at < 0 or (now - self._restarted_at) & MASK >= _RESTART_MS
        if due and self._espnow:
            self._restarted_at = now
            self.restarts += 1
            self._start()
        return self._radio is not None
