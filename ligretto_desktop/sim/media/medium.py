"""What all media share: power, time, partitions, and packets on their way."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from heapq import heappush
from math import ceil, inf
from random import Random
from typing import Any

from ligretto_core.link import Link
from ligretto_desktop.sim.media.faults import Faults, damaged


@dataclass(eq=False)
class Burst:
    """One packet's time on the air. A later one can still ruin it, so copies point here."""

    sender: int
    start: float
    end: float
    channel: tuple[float, bytes] = (0, b"")
    ruined_for: set[int] = field(default_factory=set)


class Port:
    """One powered device's hardware.

    Arrivals wait in `coming` until the driver next looks, and only then meet the hardware's
    buffer, in order. That overflows just as it would have, and time passes for nothing.
    """

    link: Link

    def __init__(self, index: int) -> None:
        self.index = index
        self.coming: list[tuple[int, int, bytes, Burst]] = []  # a heap: ms, tie-break, ...

    def wake_at(self) -> int | None:
        return self.coming[0][0] if self.coming else None


class Medium:
    new_port: Callable[[Any, int], Port]  # from the medium and a device's index
    room_for = 12  # players; any more crowd each other out
    needs_every_device = False  # to pass packets on

    def __init__(self, devices: int, rng: Random, harsh: bool) -> None:
        self.devices = devices
        self.rng = rng
        self.now = 0
        self.faults = Faults.harsh(rng) if harsh else Faults()
        self.ports: list[Port | None] = [None] * devices
        self.unheard_by: list[set[int]] = [set() for _ in range(devices)]  # for each sender
        self.partitioned = False
        self.airtime_ms = 0.0  # on a ring, summed over its wires
        self._arrivals = 0
        self._next_upset_ms = rng.uniform(10_000, 60_000) if harsh and devices > 1 else inf
        self._upset = False

    def power_on(self, index: int) -> Link:
        """A fresh driver on fresh hardware."""
        port = self.ports[index] = self.new_port(self, index)
        return port.link

    def power_off(self, index: int) -> None:
        self.ports[index] = None

    def advance(self, now_ms: int) -> None:
        self.now = now_ms
        while now_ms >= self._next_upset_ms:
            self._next_upset_ms += self._begin_or_end_an_upset()

    def wake_at(self, index: int) -> int | None:
        """When that device's `receive_into` next has work: never before now, None for no plans.

        Any device's step can bring this forward, so ask again afterwards.
        """
        port = self.ports[index]
        at = port.wake_at() if port else None
        return at if at is None or at > self.now else self.now

    def heal(self) -> None:
        self.faults = Faults()
        self._next_upset_ms = inf
        self.mend()

    def partition(self, group: Iterable[int], one_way: bool = False) -> None:
        """The rest stop hearing the group, and unless `one_way` the group stops hearing them.

        On a ring that cuts the wires between them, so `partition([2], one_way=True)` cuts
        the one wire that leaves device 2. Partitions add up until `mend`.
        """
        inside = set(group)
        outside = set(range(self.devices)) - inside
        for sender in inside:
            self.unheard_by[sender] |= outside
        if not one_way:
            for sender in outside:
                self.unheard_by[sender] |= inside
        self.partitioned = any(self.unheard_by)

    def mend(self) -> None:
        for deaf in self.unheard_by:
            deaf.clear()
        self.partitioned = False

    def broadcast(self, data: bytes, burst: Burst, stragglers: bool) -> None:
        """Send towards all who can hear. `stragglers`: copies can be late, and come twice."""
        faults, rng, deaf = self.faults, self.rng, self.unheard_by[burst.sender]
        for port in self.ports:
            if port is None or port.index == burst.sender or port.index in deaf:
                continue
            if faults.loss and rng.random() < faults.loss:
                if rng.random() < faults.damage:
                    self.deliver(port, burst.end, damaged(data, rng), burst)
            elif stragglers:
                self.deliver(port, burst.end + faults.delay_ms(rng), data, burst)
                if faults.duplicates and rng.random() < faults.duplicates:
                    self.deliver(port, burst.end + faults.delay_ms(rng), data, burst)
            else:
                self.deliver(port, burst.end, data, burst)

    def deliver(self, port: Port, at_ms: float, data: bytes, burst: Burst) -> None:
        self._arrivals += 1
        heappush(port.coming, (ceil(at_ms), self._arrivals, data, burst))

    def _begin_or_end_an_upset(self) -> float:
        """Returns how long until the next turn."""
        rng, self._upset = self.rng, not self._upset
        if not self._upset:
            self.mend()
            return rng.uniform(10_000, 60_000)
        group = rng.sample(range(self.devices), rng.randrange(1, self.devices))
        self.partition(group, one_way=rng.random() < 0.5)
        return 25_000 if rng.random() < 0.05 else rng.uniform(500, 8000)
