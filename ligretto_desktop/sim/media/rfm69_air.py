"""RFM69s at 250 kbit/s, behind a strict stand-in for `adafruit_rfm69.RFM69`.

Radio waves are never late and never come twice; delay here is the driver's own waiting.
"""

from __future__ import annotations

from heapq import heappop
from math import ceil, inf
from random import Random

from ligretto.links.rfm69_radio import Rfm69Link
from ligretto_core.link import PACKET_MAX
from ligretto_desktop.sim.media.medium import Burst, Medium, Port

BYTE_MS = 0.032
OVERHEAD_BYTES = 13
TURNAROUND_MS = 1.5  # from `send` until the air carries it: deaf, but not yet heard. A guess.


class Rfm69Air(Medium):
    room_for = 4
    megahertz = 868.0  # the hard case: all tables share one channel

    def __init__(self, devices: int, rng: Random, harsh: bool) -> None:
        super().__init__(devices, rng, harsh)
        self.bursts: list[Burst] = []

    def transmit(self, radio: Rfm69, data: bytes) -> Burst:
        # Boards don't step on the same tick of a millisecond.
        start = max(self.now, radio.deaf_until) + TURNAROUND_MS + self.rng.uniform(-0.5, 0.5)
        size = len(data) + OVERHEAD_BYTES
        burst = Burst(radio.index, start, start + size * BYTE_MS, radio.channel)
        self.bursts = [other for other in self.bursts if other.end > self.now]
        for other in self.bursts:
            overlap = other.start < burst.end and burst.start < other.end
            if overlap and other.channel[0] == radio.frequency_mhz:
                everyone = set(range(self.devices))
                other.ruined_for |= everyone - self.unheard_by[burst.sender]
                burst.ruined_for |= everyone - self.unheard_by[other.sender]
        self.bursts.append(burst)
        self.count(size, size * BYTE_MS)
        self.broadcast(data, burst, stragglers=False)
        return burst

    def _new_port(self, index: int) -> Port:
        return Rfm69(self, index)


class WatchedLink(Rfm69Link):
    """The real driver, noting by the medium's clock when it may next talk."""

    may_talk_at = 0

    def _keep_quiet(self, now: int, ms: int) -> None:
        super()._keep_quiet(now, ms)
        self.may_talk_at = self._radio.air.now + ms


class Rfm69(Port):
    link: WatchedLink

    def __init__(self, air: Rfm69Air, index: int) -> None:
        super().__init__(index)
        self.air = air
        self.frequency_mhz = air.megahertz
        self.sync_word = b"\x2d\xd4"
        self.xmit_timeout = 2.0
        self.deaf_until = 0.0
        self.blocked_ms = 0.0  # how long calls would have held the board up
        self._listening_from = inf
        self._fifo: bytes | None = None
        self._looked_at = -1
        self.link = WatchedLink(self, air.megahertz, air.rng.randrange)

    @property
    def channel(self) -> tuple[float, bytes]:
        return (self.frequency_mhz, self.sync_word)

    @property
    def rssi(self) -> float:
        air = self.air
        for burst in air.bursts:
            audible = burst.sender != self.index and self.index not in air.unheard_by[burst.sender]
            on_air = burst.start <= air.now < burst.end
            if audible and on_air and burst.channel[0] == self.frequency_mhz:
                return -45.0
        return -100.0

    def listen(self) -> None:
        if self._listening_from == inf:
            self._listening_from = max(self.air.now, self.deaf_until)

    def idle(self) -> None:
        self.payload_ready()
        self._listening_from = inf

    sleep = idle

    def payload_ready(self) -> bool:
        now = self._looked_at = self.air.now
        while self.coming and self.coming[0][0] <= now:
            _, _, data, burst = heappop(self.coming)
            whole = burst.start >= self._listening_from and self.index not in burst.ruined_for
            if whole and self._fifo is None and burst.channel == self.channel:
                self._fifo = data
        return self._fifo is not None

    def receive(
        self, *, keep_listening: bool = True, timeout: float | None = None
    ) -> bytearray | None:
        self.idle()  # which loses a packet that is half-way in
        packet, self._fifo = self._fifo, None
        if packet is None:
            self.blocked_ms += 500 if timeout is None else timeout * 1000
        if keep_listening:
            self.listen()
        return bytearray(packet) if packet else None

    def send(self, data: bytes, *, keep_listening: bool = False) -> bool:
        if not 0 < len(data) <= PACKET_MAX:
            raise AssertionError("an RFM69 sends 1 to 60 bytes")
        self.idle()
        self._fifo = None
        if self.air.ports[self.index] is self:
            self.deaf_until = self.air.transmit(self, bytes(data)).end
            self.blocked_ms += self.deaf_until - self.air.now
        if keep_listening:
            self.listen()
        return True

    def wake_at(self) -> int | None:
        link = self.link
        if self._fifo is not None or link._table != link._tuned_to:
            return self.air.now
        at = super().wake_at()
        if link._queue:
            talk = max(link.may_talk_at, self._looked_at + 1, ceil(self.deaf_until))
            return talk if at is None else min(at, talk)
        return at
