"""A table that runs one staged race after another, and times each claim on its way."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import copysign, inf
from typing import cast

from ligretto_core import cards, moves
from ligretto_core.link import CHECKSUM_BYTES
from ligretto_core.rules import ROW, STACK
from ligretto_core.table import packets
from ligretto_desktop.sim.device import Device
from ligretto_desktop.sim.media.network import Wires
from ligretto_desktop.sim.simulation import Simulation
from ligretto_desktop.sim.stage import Stage, reaction_ms

DELAY_MS = (15, 40)
JITTER_DEVIATION_MS, JITTER_CLIP_MS = 8, 12
QUIET_MS = 600
_R1, _R2, _R3 = map(cards.parse, ("R1", "R2", "R3"))
_FIRST_CLAIM = packets.HEADER_BYTES + 8
_PONG = -1  # in place of a card
_PATIENCE_MS = 8000
_PONG_MS = 600
_LEVEL_MS = 60_000
_DEALS_MAX = 10


@dataclass
class Race:
    reactions: list[float]  # the referee's first; infinite for one who sits this race out
    kind: str = "pile"
    winner: int = -1
    first_to_arrive: int = -1
    contested_wait_ms: int = 0  # how long the referee held the winning claim
    uncontested_wait_ms: int = 0
    uncontested_confirmed_ms: int = 0  # from the press until its own device has the answer
    round_trip_ms: int = 0  # of a ping from that device


class Track:
    """A subclass says in `race` who holds which cards, and what each reacts to."""

    def __init__(self, simulation: Simulation) -> None:
        """Its devices must be switched on, and on their way to one round."""
        self._simulation = simulation
        self._stage = Stage(simulation)
        self._arrived: dict[tuple[Device, int, int], int] = {}  # by hearer, sender and card
        for device in simulation.devices:
            self._overhear(device)
        self._settle()
        self._seated = sorted(simulation.devices, key=lambda device: device.table.player.seat)

    def race(self) -> Race:
        raise NotImplementedError

    def _line_up(self, layouts: list[str]) -> None:
        """A new referee may never have heard of the deal, and then it is made again."""
        simulation, stage = self._simulation, self._stage
        for _ in range(_DEALS_MAX):
            # A claim that is left over from the last race could play one of these cards.
            self._wait_for(lambda: not any(device.table.unjudged for device in self._seated))
            dealt = stage.deal(self._referee(), layouts)
            simulation.run(_LEVEL_MS, stage.level)
            simulation.run(QUIET_MS + simulation.rng.randrange(100))
            level = simulation.run(_LEVEL_MS, stage.level)
            if level and self._referee().table.match.round.data == dealt:
                self._arrived.clear()
                return
        raise RuntimeError("the devices never got their cards")

    def _run(self, kind: str, reactions: dict[Device, int], prizes: Sequence[int]) -> Race:
        """It ends when the first prize lands. If another came before it, that one's player won."""
        stage, referee, order = self._stage, self._referee(), self._referee_first()
        race = Race([reactions.get(device, inf) for device in order], kind)
        if self._simulation.run(_PATIENCE_MS, lambda: (referee, prizes[0]) in stage.landed):
            landed = [stage.landed.get((referee, card)) for card in prizes]
            seat, granted_at = next(filter(None, reversed(landed)))
            arrivals = [
                min(self._arrival(device, referee, card) for card in prizes) for device in order
            ]
            race.winner = order.index(self._seated[seat])
            race.first_to_arrive = arrivals.index(min(arrivals))
            race.contested_wait_ms = granted_at - int(min(arrivals[race.winner], granted_at))
        stage.finish()
        return race

    def _play_uncontested(self, race: Race, guest: Device, place: int, card: int) -> None:
        simulation, landed, referee = self._simulation, self._stage.landed, self._referee()
        self._settle()
        pressed_at = simulation.now
        self._stage.press(guest, place)
        if not simulation.run(_PATIENCE_MS, lambda: (guest, card) in landed):
            return
        arrived_at = self._arrived.get((referee, guest.serial, card))
        pinged_at, pong = simulation.now, (guest, referee.serial, _PONG)
        guest.table.ping(guest.now)
        if arrived_at and simulation.run(_PONG_MS, lambda: pong in self._arrived):
            race.uncontested_wait_ms = landed[referee, card].at_ms - arrived_at
            race.uncontested_confirmed_ms = landed[guest, card].at_ms - pressed_at
            race.round_trip_ms = self._arrived[pong] - pinged_at

    def _arrival(self, sender: Device, referee: Device, card: int) -> float:
        if sender is referee:  # its own claim needs no packet
            return self._stage.pressed.get((referee, card), inf)
        return self._arrived.get((referee, sender.serial, card), inf)

    def _overhear(self, device: Device) -> None:
        link = device.link
        receive_into = link.receive_into

        def listen(into: bytearray, now: int) -> int:
            size = receive_into(into, now)
            if size:
                for what in _told_by(into, size):
                    sender = int.from_bytes(into[4:7], "little")
                    self._arrived.setdefault((device, sender, what), self._simulation.now)
            return size

        link.receive_into = listen  # type: ignore[method-assign, assignment]

    def _referee(self) -> Device:
        self._wait_for(self._stage.referee)
        return cast("Device", self._stage.referee())

    def _referee_first(self) -> list[Device]:
        referee = self._referee()
        return sorted(self._seated, key=lambda device: device is not referee)

    def _settle(self) -> None:
        self._wait_for(self._stage.level)

    def _wait_for(self, ready: Callable[[], object]) -> None:
        if not self._simulation.run(600_000, ready):
            raise RuntimeError("the devices never got ready to race")


def _told_by(packet: bytearray, size: int) -> list[int]:
    """The cards that a packet claims, or that it is a pong."""
    kind = packet[3] & packets.KIND
    if kind == packets.STATUS and size > _FIRST_CLAIM + CHECKSUM_BYTES:
        claims = range(_FIRST_CLAIM, size - CHECKSUM_BYTES, 8)
        return [moves.card(int.from_bytes(packet[at : at + 4], "little")) for at in claims]
    return [_PONG] if kind == packets.PONG else []


class _JitteryWires(Wires):
    byte_ms = 0

    def delay_ms(self, sender: int, receiver: int) -> float:
        jitter = self.rng.gauss(0, JITTER_DEVIATION_MS)
        if abs(jitter) > JITTER_CLIP_MS:
            jitter = copysign(JITTER_CLIP_MS, jitter)
        return round(super().delay_ms(sender, receiver) + jitter)


class FourTables(Track):
    """Tables with no screens. Guests hear the referee, and the referee hears them."""

    def __init__(self, seed: int, loss: float = 0) -> None:
        simulation = Simulation(4, _JitteryWires, False, seed, checked=False)
        self._wires = cast("Wires", simulation.medium)
        for device in simulation.devices:  # one by one, so that the first is the referee
            if device.index:
                self._wires.unheard_by[device.index].update((1, 2, 3))
            device.seats_wanted = 4
            simulation.power_on(device.index)
            simulation.run(1500)
        super().__init__(simulation)
        self._wires.faults.loss = loss

    def race(self) -> Race:
        """The referee opens a pile. All four hold its next card, and one guest the third."""
        rng, opener, guest = self._simulation.rng, *self._seated[:2]
        self._wires.lag[1:] = [rng.uniform(*DELAY_MS) for _ in self._seated[1:]]
        self._line_up(["R1 / R2", "/ R2 R3", "/ R2", "/ R2"])
        reactions = {device: reaction_ms(rng) for device in self._seated}
        for device, reaction in reactions.items():
            self._stage.cue(device, _R1, reaction, ROW)
        self._stage.press(opener, STACK)
        race = self._run("pile", reactions, [_R2])
        self._play_uncontested(race, guest, ROW + 1, _R3)
        return race
