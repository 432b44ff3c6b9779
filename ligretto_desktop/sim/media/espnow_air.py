"""ESP-NOW at 1 Mbit/s on one Wi-Fi channel, behind a strict stand-in for the `espnow` module."""

from __future__ import annotations

from collections import deque
from heapq import heappop
from random import Random
from typing import NamedTuple

from ligretto.links.espnow_radio import EspNowLink
from ligretto_desktop.sim.media.medium import Burst, Medium, Port

PREAMBLE_MS = 0.192
BYTE_MS = 0.008
OVERHEAD_BYTES = 43
IDLE_MS = 0.05
SLOT_MS = 0.02
SLOTS = 32
MESSAGE_MAX = 250
BUFFER_OVERHEAD_BYTES = 13
QUEUE_PACKETS = 8  # the real length isn't documented; this errs on the short side
RESTART_LOOK_MS = 50
EVERYONE = b"\xff" * 6


class Peer(NamedTuple):
    mac: bytes


class Packet(NamedTuple):
    mac: bytes
    msg: bytes
    rssi: int
    time: int


class EspNowAir(Medium):
    def __init__(self, devices: int, rng: Random, harsh: bool) -> None:
        super().__init__(devices, rng, harsh)
        self._last = Burst(-1, -1, -1)

    def transmit(self, sender: int, data: bytes) -> float:
        """Wi-Fi waits for a clear channel and a random slot. Returns when the packet is out."""
        size = len(data) + OVERHEAD_BYTES
        airtime = PREAMBLE_MS + size * BYTE_MS
        last = self._last
        start = max(self.now, last.end) + IDLE_MS + self.rng.randrange(SLOTS) * SLOT_MS
        burst = self._last = Burst(sender, start, start + airtime)
        if last.sender != sender and last.start > self.now and not self.rng.randrange(SLOTS):
            last.ruined_for = burst.ruined_for = set(range(self.devices))  # the same slot
        self.count(size, airtime)
        self.broadcast(data, burst, stragglers=True)
        return burst.end

    def _new_port(self, index: int) -> Port:
        return EspNowModule(self, index)


class WatchedLink(EspNowLink):
    """The real driver, noting when it last tried to restart the radio."""

    looked_at = 0

    def _restart(self, now: int) -> bool:
        if self._espnow:
            self.looked_at = self._espnow.air.now
        return super()._restart(now)


class EspNowModule(Port):
    """One board's `espnow`."""

    Peer = Peer
    link: WatchedLink

    def __init__(self, air: EspNowAir, index: int) -> None:
        super().__init__(index)
        self.air = air
        self.radio: EspNow | None = None
        self.blocked_ms = 0  # how long `send` would have held the board up
        self.link = WatchedLink(self)

    def ESPNow(self, buffer_size: int = 526, phy_rate: int = 0) -> EspNow:  # noqa: N802
        if self.radio is not None:
            raise RuntimeError("Already running")
        while self.coming and self.coming[0][0] <= self.air.now:
            heappop(self.coming)
        self.radio = EspNow(self, buffer_size)
        return self.radio

    def wake_at(self) -> int | None:
        if self.radio is None:  # the driver has a restart to make
            return self.link.looked_at + RESTART_LOOK_MS if self.link._espnow else None
        return self.air.now if self.radio.waiting else super().wake_at()


class EspNow:
    def __init__(self, module: EspNowModule, buffer_size: int) -> None:
        self._module = module
        self._size = buffer_size
        self._filled = 0
        self._sent = 0
        self._sending: deque[float] = deque()  # when each queued packet will be out
        self.waiting: deque[Packet] = deque()
        self.wedged = False  # CircuitPython's bug 9816
        self.peers: list[Peer] = []
        self.read_failure = 0
        self.send_failure = 0

    def __len__(self) -> int:
        return self._filled

    @property
    def send_success(self) -> int:
        while self._sending and self._sending[0] <= self._module.air.now:
            self._sending.popleft()
        return self._sent - len(self._sending)

    def send(self, message: memoryview, peer: Peer | None = None) -> None:
        module = self._alive()
        if not 0 < len(message) <= MESSAGE_MAX:
            raise OSError("ESP-NOW error 0x3066")
        if peer is None or peer not in self.peers or peer.mac != EVERYONE:
            raise OSError("ESP-NOW error 0x3069")
        if self._sent - self.send_success >= QUEUE_PACKETS:
            module.blocked_ms += 2000
            raise OSError("ESP-NOW error 0x3067")
        self._sent += 1
        if module.air.ports[module.index] is module:
            self._sending.append(module.air.transmit(module.index, bytes(message)))

    def read(self) -> Packet | None:
        module = self._alive()
        air, coming = module.air, module.coming
        while coming and coming[0][0] <= air.now:
            at, _, data, burst = heappop(coming)
            if module.index in burst.ruined_for:
                continue
            if self._filled + len(data) + BUFFER_OVERHEAD_BYTES > self._size:
                self.read_failure += 1
                continue
            self._filled += len(data) + BUFFER_OVERHEAD_BYTES
            self.waiting.append(Packet(burst.sender.to_bytes(6, "big"), data, -50, at))
            if air.faults.wedges and air.rng.random() < air.faults.wedges:
                self.wedged = True
        if self.wedged:
            raise ValueError("Invalid buffer")
        if not self.waiting:
            return None
        packet = self.waiting.popleft()
        self._filled -= len(packet.msg) + BUFFER_OVERHEAD_BYTES
        return packet

    def deinit(self) -> None:
        if self._module.radio is self:
            self._module.radio = None

    def _alive(self) -> EspNowModule:
        if self._module.radio is not self:
            raise ValueError("Object has been deinitialized and can no longer be used")
        return self._module
