"""An RFM69 radio, which holds one packet, can't hear while it talks, and has no manners.

So we queue what we send, listen before we talk, and after each packet on the air leave a gap in
which the others can read it, and then a random wait so that they don't all answer at once.
"""

from __future__ import annotations

from ligretto.links.rfm69_bands import band_called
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
_RESTS_MS = (10, 100, 1000, 5000)  # after failures in a row: a dead radio blocks for a second
_CREDIT_MS = 2000  # how far a flurry of packets may run ahead of the band's duty limit
_NO_TABLE = -1  # after a failure, so that the radio is tuned afresh
_FLAGS_REGISTER = 0x28
_CLEAR_FIFO = 0x10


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
    except (RuntimeError, OSError, MemoryError) as error:
        for pin in pins:
            pin.deinit()  # or the next try would find them in use
        if isinstance(error, MemoryError):
            raise
        failed.trouble = "No RFM69 answers: check its wires, and that it isn't LoRa"
        return failed


class Rfm69Link(Link):
    name = "rfm69"

    def __init__(
        self, radio: Any, megahertz: float, below: Callable[[int], int], pins: Any = ()
    ) -> None:
        self._radio = radio
        self._band = band_called(megahertz)
        self._below = below
        self._pins = pins
        self._queue: list[bytes] = []
        self._table = self._tuned_to = 0
        self._busy_looks = self._failures = 0
        self._owed_from = self._owed_ms = 0
        self._quiet_from = self._quiet_ms = 0
        radio.xmit_timeout = 0.05  # seconds; the longest packet takes 4.7 ms
        self._listen()

    def send(self, packet: memoryview, now: int) -> bool:
        if len(self._queue) >= _QUEUE_MAX or self.trouble:
            return False
        self._queue.append(bytes(packet))
        try:
            self._talk(now)
        except OSError:
            self._rest(now)
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        if self._tuned_to == _NO_TABLE and (now - self._quiet_from) & MASK < self._quiet_ms:
            return 0
        try:
            if self._table != self._tuned_to:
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
            self._rest(now)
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
        radio, band = self._radio, self._band
        radio.idle()
        radio.frequency_mhz = band.megahertz + band.table_step_mhz * self._table
        radio.bitrate = band.kilobits * 1000
        radio.frequency_deviation = band.deviation_hz
        radio.rx_bw_mantissa, radio.rx_bw_exponent = band.filter_code
        radio.tx_power = band.dbm
        # The chip ignores other sync words, so other tables never fill its one-packet buffer.
        radio.sync_word = bytes((0x2D, 0xD4 ^ self._table * 0x11))
        radio.listen()
        self._tuned_to = self._table
        self.trouble = ""

    def _talk(self, now: int) -> None:
        if (now - self._quiet_from) & MASK < self._quiet_ms or self._table != self._tuned_to:
            return
        owed_ms = max(0, self._owed_ms - ((now - self._owed_from) & MASK))
        if owed_ms > _CREDIT_MS:
            self._keep_quiet(now, owed_ms - _CREDIT_MS)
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
        packet = self._queue.pop(0)
        self._owed_from, self._owed_ms = now, owed_ms + self._band.cost_ms(len(packet))
        # Half a packet may have come in, and would go out ahead of ours. The library leaves it.
        radio.idle()
        radio._write_u8(_FLAGS_REGISTER, _CLEAR_FIFO)
        if radio.send(packet, keep_listening=True):
            self._failures = 0
            self._keep_quiet(now, _OWN_TURN_MS + _GAP_MS + self._below(_SPREAD_MS))
        else:
            self._rest(now)

    def _keep_quiet(self, now: int, ms: int) -> None:
        self._quiet_from = now
        self._quiet_ms = ms

    def _rest(self, now: int) -> None:
        """One failure may be a hiccup, so only a second in a row is shown to the player."""
        if self._failures:
            self.trouble = "The radio doesn't answer"
            self._queue.clear()
        self._tuned_to = _NO_TABLE
        self._keep_quiet(now, _RESTS_MS[self._failures])
        self._failures = min(self._failures + 1, len(_RESTS_MS) - 1)
