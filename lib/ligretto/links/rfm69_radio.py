"""An RFM69 radio, which holds one packet, can't hear while it talks, and has no manners.

So we queue what we send, listen before we talk, and after each packet on the air leave a gap in
which the others can read it, and then a random wait so that they don't all answer at once.
"""

from __future__ import annotations

from ligretto_core.link import PACKET_MAX, Link, intact
from ligretto_core.ticks import MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_QUEUE_MAX = 4
_BUSY_DBM = -80  # well over the noise, and well under a radio in the same room
_GAP_MS = 4
_SPREAD_MS = 16
_OWN_TURN_MS = 6  # `now` was read before our packet went out; this also gives others a turn
_PATIENCE = 10  # looks at a busy channel before we take it for noise and talk anyway
_REST_MS = 5000  # a radio that doesn't answer blocks for a second, so ask it seldom
_WIDE_BAND_MHZ = 915  # the one band with room for a channel a table


def open_link(spi: Any, cs_pin: Any, reset_pin: Any, megahertz: float) -> Link:
    import random

    import adafruit_rfm69
    from digitalio import DigitalInOut

    failed = Link()
    failed.name = "rfm69"
    if not 290 <= megahertz <= 1020:
        failed.trouble = f"An RFM69 can't tune to {megahertz} MHz"
        return failed
    pins = (DigitalInOut(cs_pin), DigitalInOut(reset_pin))
    try:
        radio = adafruit_rfm69.RFM69(spi, pins[0], pins[1], megahertz)
        return Rfm69Link(radio, megahertz, random.randrange, pins)
    except (RuntimeError, OSError):
        for pin in pins:
            pin.deinit()
        failed.trouble = "No RFM69 answers: check its wires, and that it isn't LoRa"
        return failed


class Rfm69Link(Link):
    name = "rfm69"

    def __init__(
        self, radio: Any, megahertz: float, below: Callable[[int], int], pins: Any = ()
    ) -> None:
        self._radio = radio
        self._megahertz = megahertz
        self._below = below
        self._pins = pins
        self._queue: list[bytes] = []
        self._table = self._tuned_to = 0
        self._busy_looks = 0
        self._quiet_from = self._quiet_ms = 0
        radio.xmit_timeout = 0.05  # seconds; the longest packet takes 2.3 ms
        self._listen()

    def send(self, packet: memoryview, now: int) -> bool:
        if len(self._queue) >= _QUEUE_MAX or self.trouble:
            return False
        self._queue.append(bytes(packet))
        try:
            self._talk(now)
        except OSError:
            self._give_up(now)
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        if self.trouble and (now - self._quiet_from) & MASK < self._quiet_ms:
            return 0
        try:
            if self.trouble or self._table != self._tuned_to:
                self._listen()
            # `receive` interrupts a packet that is arriving, so ask first.
            if self._radio.payload_ready():
                packet = self._radio.receive(timeout=0)
                self._keep_quiet(now, _GAP_MS + self._below(_SPREAD_MS))
                if packet and len(packet) <= PACKET_MAX and intact(packet):
                    buffer[: len(packet)] = packet
                    return len(packet)
                self.dropped += 1
            elif self._queue:
                self._talk(now)
        except OSError:
            self._give_up(now)
        return 0

    def tune(self, table_number: int) -> None:
        if table_number != self._table:
            self._table = table_number
            self._queue.clear()

    def close(self) -> None:
        try:
            self._radio.sleep()
        except OSError:
            self.trouble = "The radio doesn't answer"
        for pin in self._pins:
            pin.deinit()

    def _listen(self) -> None:
        radio = self._radio
        radio.idle()
        # The chip ignores other sync words, so other tables never fill its one-packet buffer.
        radio.sync_word = bytes((0x2D, 0xD4 ^ self._table * 0x11))
        if self._megahertz == _WIDE_BAND_MHZ:
            radio.frequency_mhz = _WIDE_BAND_MHZ + self._table
        radio.listen()
        self._tuned_to = self._table
        self.trouble = ""

    def _talk(self, now: int) -> None:
        if (now - self._quiet_from) & MASK < self._quiet_ms or self._table != self._tuned_to:
            return
        radio = self._radio
        if radio.payload_ready():  # sending would wipe it out
            return
        if radio.rssi <= _BUSY_DBM:
            self._busy_looks = 0
        elif self._busy_looks < _PATIENCE:
            self._busy_looks += 1
            self._keep_quiet(now, _GAP_MS + self._below(_SPREAD_MS))
            return
        if radio.send(self._queue.pop(0), keep_listening=True):
            self._keep_quiet(now, _OWN_TURN_MS + _GAP_MS + self._below(_SPREAD_MS))
        else:
            self._give_up(now)

    def _keep_quiet(self, now: int, ms: int) -> None:
        self._quiet_from = now
        self._quiet_ms = ms

    def _give_up(self, now: int) -> None:
        self.trouble = "The radio doesn't answer"
        self._queue.clear()
        self._keep_quiet(now, _REST_MS)
