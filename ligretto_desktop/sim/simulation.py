"""Steps devices on a simulated link, skipping the milliseconds in which nothing happens.

Matches, races, the lab and the tests all run on this one loop.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from heapq import heappop, heappush
from itertools import count
from random import Random

from ligretto_desktop.records.scribe import Scribe
from ligretto_desktop.sim.device import Device
from ligretto_desktop.sim.invariants import Invariants
from ligretto_desktop.sim.media import make_medium
from ligretto_desktop.sim.media.medium import Medium

BOOT_MS = 3000  # how long a simulated board stays off, at least


class Simulation:
    def __init__(
        self,
        devices: int,
        link: str | type[Medium] = "uart",
        harsh: bool = False,
        seed: int | None = 0,
        make_device: Callable[[int, int, Random, Callable[[], int]], Device] = Device,
        checked: bool = True,
    ) -> None:
        """While it is `checked`, every move is recorded and held against the invariants."""
        self.rng = Random(seed)
        self.now = 0
        self.medium = make_medium(link, devices, self.rng, harsh)
        self.scribe = Scribe()
        self.devices = [
            make_device(index, serial, self.rng, lambda: self.now)
            for index, serial in enumerate(self.rng.sample(range(1, 1 << 24), devices))
        ]
        self.invariants = Invariants(self.devices)
        self._checked = checked
        self._events: list[tuple[int, int, Callable[[], None]]] = []
        self._order = count()

    def after(self, ms: float, event: Callable[[], None]) -> None:
        heappush(self._events, (self.now + int(ms), next(self._order), event))

    def every(self, ms: float, event: Callable[[], None]) -> None:
        def happen() -> None:
            self.after(ms, happen)
            event()

        self.after(ms, happen)

    def power_on(self, index: int) -> None:
        device = self.devices[index]
        device.power_on(self.medium.power_on(index))
        if self._checked:
            device.table.watch(partial(self.invariants.check, device.table))
            self.scribe.watch(device.table)

    def power_off(self, index: int) -> None:
        self.devices[index].on = False
        self.medium.power_off(index)
        self.invariants.power_cut(self.devices[index].table)

    def run(self, ms: int, until: Callable[[], object] | None = None) -> bool:
        """Run for so long, or until the condition holds. Returns whether it did."""
        events, earliest, end = self._events, self.now, self.now + ms
        for device in self.devices:
            device.wake()  # a test may have made a move
        while not (until and until()):
            if self.now >= end:
                return False
            latest = max(events[0][0], self.now) if events and events[0][0] < end else end
            now, woken = self._next_to_wake(earliest if earliest < latest else latest, latest)
            self.now = now
            self.medium.advance(now)
            while events and events[0][0] <= now:
                heappop(events)[2]()
            for device in woken:
                if device.on and device.stalled_until <= now:
                    device.step(now)
                    earliest = now + 1
        return True

    def _next_to_wake(self, earliest: int, latest: int) -> tuple[int, list[Device]]:
        """When the first devices have work, and which they are. If none has by `latest`, then."""
        # Much of a simulation's time is spent here, and `if` is far quicker than `min` and `max`.
        first = latest
        woken: list[Device] = []
        for device in self.devices:
            if not device.on:
                continue
            at = device.due
            packet_at = self.medium.wake_at(device.index) if at > self.now else None
            if packet_at is not None and packet_at < at:
                at = packet_at
            if at < device.stalled_until:
                at = device.stalled_until
            if at < earliest:
                at = earliest
            if at <= first:
                if at < first:
                    first, woken = at, []
                woken.append(device)
        return first, woken
