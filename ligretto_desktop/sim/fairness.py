"""Races for one pile between four real tables, on a model of people and links."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from heapq import heappop, heappush
from random import Random
from typing import Any, Protocol

from ligretto_core import cards, moves, ticks
from ligretto_core.link import CHECKSUM_BYTES, Link
from ligretto_core.match import PLAYING, Profile
from ligretto_core.rules import ROW, STACK
from ligretto_core.table import Table, packets
from ligretto_desktop.sim.stacking import stacked_round

REACTION_MS, REACTION_DEVIATION_MS = 400, 100
DELAY_MS = (15, 40)
JITTER_DEVIATION_MS, JITTER_CLIP_MS = 8, 12
QUIET_MS = 2000
APART_MS = 5  # a closer race isn't counted

# The referee, in seat 0, opens a pile. All four hold its next card, and seat 1 alone the third.
_LAYOUTS = ["R1 / R2", "R3 / R2", "/ R2", "/ R2"]
_OPENER, _CONTESTED, _UNCONTESTED = map(cards.parse, ("R1", "R2", "R3"))
_FIRST_CLAIM = packets.HEADER_BYTES + 8
_NEVER = 1 << 60
_PATIENCE_MS = 5000
_BATCH = 250
_WORKERS_MAX = 16


@dataclass
class Race:
    reactions: list[float]  # the referee's first; infinite for one who sits this race out
    kind: str = "pile"
    winner: int = -1
    first_to_arrive: int = -1
    contested_wait_ms: int = 0  # how long the referee held the winning claim
    uncontested_wait_ms: int = 0
    uncontested_confirmed_ms: int = 0  # from the press until its own device has the answer
    round_trip_ms: float = 0  # of that device's link, without jitter


def reaction_ms(rng: Random) -> float:
    return rng.gauss(REACTION_MS, REACTION_DEVIATION_MS)


def cards_claimed(packet: bytes) -> list[int]:
    if packet[3] & packets.KIND != packets.STATUS:
        return []
    claims = range(_FIRST_CLAIM, len(packet) - CHECKSUM_BYTES, 8)
    return [moves.card(int.from_bytes(packet[at : at + 4], "little")) for at in claims]


@dataclass
class Contestant(Link):
    """One device and its link. Guests hear the referee, and the referee hears them."""

    track: Track
    seat: int
    delay_ms: float = 0
    reaction_ms: int = 0
    wake_at: int = 0
    press_at: int = _NEVER
    coming: list[tuple[int, int, bytes]] = field(default_factory=list)
    landed_at: dict[int, int] = field(default_factory=dict)  # by card

    def __post_init__(self) -> None:
        self.table = Table(self, self.seat + 1, Profile(), self.track.rng.randbytes)
        self.table.start_at(len(_LAYOUTS))
        self.table.watch(self._watch)

    def send(self, packet: memoryview, now: int) -> bool:
        track, data = self.track, bytes(packet)
        for other in track.contestants[:1] if self.seat else track.contestants[1:]:
            if track.loss and track.rng.random() < track.loss:
                continue
            jitter = track.rng.gauss(0, JITTER_DEVIATION_MS)
            jitter = max(-JITTER_CLIP_MS, min(jitter, JITTER_CLIP_MS))
            at = track.now + round(self.delay_ms + other.delay_ms + jitter)
            heappush(other.coming, (at, self.seat, data))
            other.wake_at = min(other.wake_at, at)
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        if not self.coming or self.coming[0][0] > self.track.now:
            return 0
        _, sender, data = heappop(self.coming)
        for card in cards_claimed(data):
            self.track.arrivals.setdefault((card, sender), self.track.now)
        buffer[: len(data)] = data
        return len(data)

    def play(self, place: int) -> None:
        track = self.track
        card = self.table.player.view.top(self.seat, place)
        if self.table.player.act(moves.PLAY, self.seat, place, 0, track.now & ticks.MASK):
            self.wake_at = track.now
            if not self.seat:
                track.arrivals[card, 0] = track.now

    def step(self, now_ms: int) -> None:
        now = now_ms & ticks.MASK
        if now_ms >= self.press_at:
            self.press_at = _NEVER
            self.play(ROW)
        self.table.step(now)
        packet_at = self.coming[0][0] if self.coming else _NEVER
        timer_at = now_ms + ticks.since(self.table.wake_at, now)
        self.wake_at = max(now_ms + 1, min(timer_at, packet_at, self.press_at))

    def _watch(self, move: int) -> None:
        if move & (moves.KIND | moves.REFUSED) == moves.PLAY:
            self.landed_at[moves.card(move)] = self.track.now
            if moves.card(move) == _OPENER:
                self.press_at = self.track.now + self.reaction_ms
            elif moves.card(move) == _CONTESTED:
                self.track.winner = moves.seat(move)


class Track:
    """A table of four that is dealt the same cards for race after race."""

    def __init__(self, seed: int, loss: float = 0) -> None:
        self.rng = Random(seed)
        self.loss = 0.0
        self.now = 0
        self.winner = -1
        self.arrivals: dict[tuple[int, int], int] = {}  # when each card and seat's claim first came
        self.contestants = [Contestant(self, seat) for seat in range(len(_LAYOUTS))]
        self._dealt = stacked_round(_LAYOUTS).data
        for contestant in self.contestants:  # one by one, so that seats are in this order
            contestant.table.seek()
            self._run(1500)
        self._run(_PATIENCE_MS)
        self.loss = loss

    def race(self) -> Race:
        referee, guest = self.contestants[:2]
        race = self._line_up()
        referee.play(STACK)
        self._run(_PATIENCE_MS, lambda: _CONTESTED in guest.landed_at)
        if self.winner < 0:
            return race
        arrivals = {seat: at for (card, seat), at in self.arrivals.items() if card == _CONTESTED}
        race.winner, race.first_to_arrive = self.winner, min(arrivals, key=arrivals.__getitem__)
        race.contested_wait_ms = referee.landed_at[_CONTESTED] - arrivals[self.winner]
        self._run(_PATIENCE_MS, lambda: not guest.table.unjudged)
        pressed_at = self.now
        guest.play(STACK)
        self._run(_PATIENCE_MS, lambda: _UNCONTESTED in guest.landed_at)
        if _UNCONTESTED in guest.landed_at:
            arrived_at = self.arrivals[_UNCONTESTED, guest.seat]
            race.uncontested_wait_ms = referee.landed_at[_UNCONTESTED] - arrived_at
            race.uncontested_confirmed_ms = guest.landed_at[_UNCONTESTED] - pressed_at
            race.round_trip_ms = 2 * guest.delay_ms
        return race

    def _line_up(self) -> Race:
        """Draw people and links afresh, deal, and leave the table in peace for a while."""
        rng, referee = self.rng, self.contestants[0].table
        race = Race([reaction_ms(rng) for _ in self.contestants])
        for contestant, reaction in zip(self.contestants, race.reactions):
            contestant.delay_ms = rng.uniform(*DELAY_MS) if contestant.seat else 0
            contestant.reaction_ms, contestant.press_at = max(0, round(reaction)), _NEVER
        self._settle()
        referee.match.round.data[:] = self._dealt
        referee.publish(self.now & ticks.MASK)
        self._run(QUIET_MS + rng.randrange(100))
        self._settle()
        for contestant in self.contestants:
            contestant.landed_at.clear()
            contestant.press_at = _NEVER
        self.arrivals.clear()
        self.winner = -1
        return race

    def _settle(self) -> None:
        tables = [contestant.table for contestant in self.contestants]

        def all_level() -> bool:
            count = tables[0].match.count
            return all(
                (table.match.count, table.match.phase) == (count, PLAYING)
                and not (table.player.cut_off or table.unjudged)
                for table in tables
            )

        if not self._run(600_000, all_level):
            raise RuntimeError("the four devices never got ready to race")

    def _run(self, ms: int, until: Callable[[], bool] | None = None) -> bool:
        end = self.now + ms
        a, b, c, d = contestants = self.contestants
        while not (until and until()):
            now = max(self.now, min(a.wake_at, b.wake_at, c.wake_at, d.wake_at))
            if now > end:
                self.now = end
                return False
            self.now = now
            for contestant in contestants:
                if contestant.wake_at <= now:
                    contestant.step(now)
        return True


class Races(Protocol):
    def race(self) -> Race: ...


MakeTrack = Callable[[int, float], Races]  # from a seed and a loss


def measure(
    count: int, seed: int, loss: float = 0, track: MakeTrack = Track, kinds: Sequence[str] = ()
) -> dict[str, Any]:
    """Shares are of the races that count. A figure with no race behind it is None."""
    # Each batch has a seed of its own, so the result is the same on any number of cores.
    rng = Random(seed)
    sizes = [min(_BATCH, count - first) for first in range(0, count, _BATCH)]
    jobs = [(track, size, rng.getrandbits(64), loss) for size in sizes]
    races = [race for batch in _on_all_cores(jobs) for race in batch]
    clear = [race for race in races if _gap_ms(race) >= APART_MS]
    followed = [race for race in races if race.round_trip_ms]
    result: dict[str, Any] = {
        "count": count,
        "counted": len(clear),
        "loss": loss,
        "fair": _fair(clear),
        "arrival_order_fair": _mean([race.first_to_arrive == _quickest(race) for race in clear]),
        "referee_share": _mean([race.winner == 0 for race in clear]),
        "contested_delay_ms": _mean([race.contested_wait_ms for race in races if race.winner >= 0]),
        "uncontested_delay_ms": _mean([race.uncontested_wait_ms for race in followed]),
        "uncontested_confirmed_ms": _mean([race.uncontested_confirmed_ms for race in followed]),
        "round_trip_ms": _mean([race.round_trip_ms for race in followed]),
    }
    if kinds:
        result["kinds"] = {kind: _fair([r for r in clear if r.kind == kind]) for kind in kinds}
    return result


def _run_batch(job: tuple[MakeTrack, int, int, float]) -> list[Race]:
    make_track, size, seed, loss = job
    track = make_track(seed, loss)
    return [track.race() for _ in range(size)]


def _on_all_cores(jobs: list[tuple[MakeTrack, int, int, float]]) -> list[list[Race]]:
    workers = min(len(jobs), os.cpu_count() or 1, _WORKERS_MAX)
    if workers > 1:
        with suppress(OSError, NotImplementedError), ProcessPoolExecutor(workers) as pool:
            return list(pool.map(_run_batch, jobs))
    return list(map(_run_batch, jobs))  # also where processes can't be started


def _fair(races: list[Race]) -> float | None:
    return _mean([race.winner == _quickest(race) for race in races])


def _quickest(race: Race) -> int:
    return race.reactions.index(min(race.reactions))


def _gap_ms(race: Race) -> float:
    first, second = sorted(race.reactions)[:2]
    return second - first


def _mean(values: list[float]) -> float | None:
    return round(sum(values) / len(values), 6) if values else None
