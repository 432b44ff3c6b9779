"""Notices a table of bots that is stuck, before the next power cut happens to shake it loose."""

from __future__ import annotations

from ligretto_desktop.sim.invariants import Stuck
from ligretto_desktop.sim.simulation import Simulation

_STUCK_MS = 15_000
_STUCK_IN_A_CROWD_MS = 120_000  # on an overloaded link, a snapshot can take that long
_LOOK_MS = 500


class Watchdog:
    """While all devices are on and can reach each other, every copy of the match must move."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        crowded = len(simulation.devices) > simulation.medium.room_for
        self._stuck_ms = _STUCK_IN_A_CROWD_MS if crowded else _STUCK_MS
        self._moved: dict[int, tuple[tuple[int, int], int]] = {}  # where each was, and since when
        simulation.after(_LOOK_MS, self._look)

    def _look(self) -> None:
        simulation = self._simulation
        simulation.after(_LOOK_MS, self._look)
        if simulation.medium.partitioned or not all(device.on for device in simulation.devices):
            self._moved.clear()
            return
        for device in simulation.devices:
            match = device.table.match
            position = (match.identity, match.count) if match.round_number else (0, 0)
            if device.index not in self._moved or self._moved[device.index][0] != position:
                self._moved[device.index] = (position, simulation.now)
            elif simulation.now - self._moved[device.index][1] > self._stuck_ms:
                raise Stuck(f"device {device.index} was stuck though all were on and in reach")
