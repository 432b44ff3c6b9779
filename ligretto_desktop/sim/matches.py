"""Whole matches between bots, each on a device of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from ligretto_core.opponents import LEVELS
from ligretto_desktop.records import Record, replay
from ligretto_desktop.sim.invariants import ScoreLost, Stuck, Violation
from ligretto_desktop.sim.mishaps import Mishaps
from ligretto_desktop.sim.simulation import Simulation

_STUCK_MS = 15_000
_STUCK_IN_A_CROWD_MS = 120_000  # on an overloaded link, a snapshot can take that long
_LOOK_MS = 500
_ROUND_MS = 15 * 60_000  # after so long without a score the faults heal, and it gets as long again

Progress = Callable[[int, int], None]  # is told the matches and the rounds that have ended


@dataclass
class Outcome:
    totals: list[list[int]] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    rounds: int = 0
    disagreements: int = 0
    violation: str = ""
    simulated_ms: int = 0
    power_cuts: int = 0
    stuck: int = 0
    scores_lost: int = 0
    choices: dict[str, int] = field(default_factory=dict)  # how often people made each
    healed: bool = False  # whether a round got nowhere until the faults were taken away


def bot_table(players: int, link: str, harsh: bool, seed: int) -> Simulation:
    """Devices that are switched on one by one, and start when all are seated."""
    simulation = Simulation(players, link, harsh, seed)
    for device in simulation.devices:
        device.autoplay, device.seats_wanted = LEVELS.index("hard") + 1, players
        simulation.after(simulation.rng.randrange(1000), partial(simulation.power_on, device.index))
    return simulation


def play_matches(
    players: int,
    link: str,
    harsh: bool,
    matches: int,
    seed: int,
    variant: bool = False,
    progress: Progress = lambda *_: None,
) -> Outcome:
    simulation = bot_table(players, link, harsh, seed)
    for device in simulation.devices:
        device.variant = variant
    mishaps = Mishaps(simulation) if harsh else None
    _watch_for_a_stuck_table(simulation)
    outcome = Outcome()
    with judged(simulation, outcome, f"a device crashed with {players} on {link}, seed {seed}"):
        while len(outcome.totals) < matches:
            _play_a_round(simulation, mishaps, outcome)
            collect(simulation, outcome, matches)
            progress(len(outcome.totals), len(simulation.invariants.finals))
        simulation.run(2000)  # so that every device's last score is compared too
    outcome.power_cuts = mishaps.power_cuts if mishaps else 0
    return outcome


def command_for(
    players: int, link: str, harsh: bool, matches: int, seed: int, variant: bool, people: bool
) -> str:
    """The command that repeats a run."""
    command = (
        f"ligretto sim --players {players} --link {link} --faults {'harsh' if harsh else 'none'}"
        f" --matches {matches} --seed {seed}"
    )
    return command + (" --people" if people else "") + (" --variant" if variant else "")


@contextmanager
def judged(simulation: Simulation, outcome: Outcome, if_it_crashes: str) -> Iterator[None]:
    """Ends the run at a broken promise, and notes in the outcome how it went."""
    try:
        yield
    except Violation as violation:
        outcome.violation = f"{violation}, {simulation.now / 1000:.1f} s into the run"
        outcome.stuck = int(isinstance(violation, Stuck))
        outcome.scores_lost = int(isinstance(violation, ScoreLost))
    except Exception as error:
        raise RuntimeError(if_it_crashes) from error
    outcome.disagreements = simulation.invariants.disagreements
    outcome.simulated_ms = simulation.now


def _watch_for_a_stuck_table(simulation: Simulation) -> None:
    """While all devices are on and can reach each other, every copy of the match must move.

    This must notice before the next power cut happens to shake the table loose.
    """
    crowded = len(simulation.devices) > simulation.medium.room_for
    since: dict[tuple[int, ...], int] = {}  # by device, and where its match is

    def look() -> None:
        before = since.copy()
        since.clear()
        if simulation.medium.partitioned or not all(device.on for device in simulation.devices):
            return
        for device in simulation.devices:
            match = device.table.match
            at = (device.index, *((match.identity, match.count) if match.round_number else ()))
            since[at] = before.get(at, simulation.now)
            if simulation.now - since[at] > (_STUCK_IN_A_CROWD_MS if crowded else _STUCK_MS):
                raise Stuck(f"device {device.index} was stuck though all were on and in reach")

    simulation.every(_LOOK_MS, look)


def _play_a_round(simulation: Simulation, mishaps: Mishaps | None, outcome: Outcome) -> None:
    invariants = simulation.invariants
    before = len(invariants.finals) + len(invariants.won)

    def scored() -> bool:
        return len(invariants.finals) + len(invariants.won) > before

    if not simulation.run(_ROUND_MS, scored):
        if mishaps:
            mishaps.healed = True
        simulation.medium.heal()
        outcome.healed = True
        if not simulation.run(_ROUND_MS, scored):
            raise Violation("a round never ended")


def collect(simulation: Simulation, outcome: Outcome, matches: int) -> None:
    for match in list(simulation.invariants.won.values())[len(outcome.totals) : matches]:
        record = simulation.scribe.record(match, [seat.name for seat in match.seats])
        replayed = replay(record)
        if replayed.totals != match.totals() or any(each.refused for each in replayed.rounds):
            raise Violation(f"the record replays to {replayed.totals}, not {match.totals()}")
        outcome.totals.append(match.totals())
        outcome.records.append(record)
        outcome.rounds += match.round_number
