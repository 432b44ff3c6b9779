"""People play matches, while batteries die, boards arrive late, and days pass."""

from collections.abc import Callable
from functools import partial
from typing import cast

from ligretto_desktop.sim.invariants import Stuck
from ligretto_desktop.sim.matches import Outcome, Progress, collect, judged
from ligretto_desktop.sim.people.board import Board
from ligretto_desktop.sim.people.person import CHOICES, Person
from ligretto_desktop.sim.people.promises import BusyBots, Scores, Truth
from ligretto_desktop.sim.people.results import OwnResults
from ligretto_desktop.sim.people.saves import Saves
from ligretto_desktop.sim.people.thumbs import Mood
from ligretto_desktop.sim.simulation import BOOT_MS, Simulation

_MISHAPS = ("arrive_late", "switch_off", "cut_in_save", "next_day")
_LOOK_MS = 1000
# Whims and mishaps would shake a stuck table loose, so they stop while anybody is getting nowhere.
_CALM_AFTER_MS = 50_000
_STUCK_MS = 300_000
_MATCH_MS = 3_600_000


class Evening:
    def __init__(
        self, players: int, link: str, harsh: bool, seed: int, variant: bool = False
    ) -> None:
        self.simulation = simulation = Simulation(players, link, harsh, seed, Board)
        self.boards = cast("list[Board]", simulation.devices)
        rng = simulation.rng
        self.mood = Mood(rng.choices(("1", "3", "5", "to 99"), (10, 25, 2, 1))[0], variant)
        self.mood.choices.update(dict.fromkeys([*CHOICES, *_MISHAPS], 0))
        self._whims = rng.uniform(0.5, 1.5) * min(1, 4 / players)
        self._people = [
            Person(simulation, board, self.mood, partial(self._switch_off, board))
            for board in self.boards
        ]
        self._scores = Scores(simulation, self.boards)
        self._results = OwnResults(simulation)
        self._saves = Saves()
        self._progress: dict[Board, tuple[object, int]] = {}  # what it showed, and since when
        self._won = (0, 0)  # how many matches have ended, and when the last did
        Truth(simulation, self.boards)
        BusyBots(simulation, self.boards)
        for board in self.boards:
            board.on_power_cut = partial(self._cut_in_save, board)
            late = rng.random() < 0.15
            if late:
                self.mood.choices["arrive_late"] += 1
            self._switch_on_after(board, rng.uniform(0, 90_000 if late else 4000))
        self._now_and_then(rng.uniform(30_000, 120_000), self._flatten_a_battery)
        self._now_and_then(300_000, self._cut_the_next_save)
        self._now_and_then(150_000, self._call_it_a_day)
        simulation.every(_LOOK_MS, self._watch_for_progress)

    def _switch_on_after(self, board: Board, ms: float) -> None:
        def switch_on() -> None:
            self.simulation.power_on(board.index)
            self._scores.watch(board)
            self._results.watch(board)
            self._saves.check(board)
            self._people[board.index].pick_up()

        self.simulation.after(ms, switch_on)

    def _switch_off(self, board: Board, at_least_ms: float = 0) -> None:
        rng = self.simulation.rng
        if not board.app.settled:
            self._scores.forgive(board)  # it may have been about to save
        self._saves.note(board)
        self.simulation.power_off(board.index)
        self._people[board.index].put_down()
        self._progress.pop(board, None)
        away_ms = rng.uniform(0, rng.choice((5000, 40_000, 120_000)))
        self._switch_on_after(board, BOOT_MS + at_least_ms + away_ms)

    def _now_and_then(self, mean_ms: float, mishap: Callable[[list[Board]], None]) -> None:
        def happen() -> None:
            powered = [board for board in self.boards if board.on]
            if powered and self.mood.whims:
                mishap(powered)
            self._now_and_then(mean_ms, mishap)

        self.simulation.after(self.simulation.rng.expovariate(1 / mean_ms), happen)

    def _flatten_a_battery(self, powered: list[Board]) -> None:
        self.mood.choices["switch_off"] += 1
        self._switch_off(self.simulation.rng.choice(powered))

    def _cut_the_next_save(self, powered: list[Board]) -> None:
        rng = self.simulation.rng
        rng.choice(powered).memory.cut_after = rng.randrange(400)

    def _cut_in_save(self, board: Board) -> None:
        self.mood.choices["cut_in_save"] += 1
        self._scores.forgive(board)
        self._switch_off(board)
        self._saves.forgive(board)

    def _call_it_a_day(self, powered: list[Board]) -> None:
        self.mood.choices["next_day"] += 1
        for board in powered:
            self._switch_off(board, at_least_ms=10_000)

    def _watch_for_progress(self) -> None:
        """Progress is a change in the centre, or another score, on one's own screen."""
        simulation = self.simulation
        now, waited_ms = simulation.now, 0
        for board in (board for board in self.boards if board.on):
            seen = board.glance()
            shown = seen.piles if seen.cards else seen.heading.startswith("Round") and seen.heading
            last, since = self._progress.setdefault(board, (shown, now))
            if (shown and shown != last) or self._people[board.index].is_away:
                self._progress[board] = (shown, now)
            elif now - since > _STUCK_MS:
                words = " / ".join(row for row in seen.rows if row) or "a round"
                raise Stuck(f"{board.name} has got nowhere for five minutes, at: {words}")
            else:
                waited_ms = max(waited_ms, now - since)
        if self._won[0] != len(simulation.invariants.won):
            self._won = (len(simulation.invariants.won), now)
        elif now - self._won[1] > 2 * _MATCH_MS:
            raise Stuck("no match has ended for two hours")
        calm = waited_ms > _CALM_AFTER_MS or now - self._won[1] > _MATCH_MS
        self.mood.whims = 0 if calm else self._whims
        if waited_ms > _STUCK_MS // 2:
            simulation.medium.heal()


def play_evening(
    players: int,
    link: str,
    harsh: bool,
    matches: int,
    seed: int,
    variant: bool = False,
    progress: Progress = lambda *_: None,
) -> Outcome:
    evening = Evening(players, link, harsh, seed, variant)
    simulation, outcome = evening.simulation, Outcome()
    with judged(simulation, outcome, f"a board crashed with {players} on {link}, seed {seed}"):
        while len(outcome.totals) < matches:
            simulation.run(_LOOK_MS)
            collect(simulation, outcome, matches)
            progress(len(outcome.totals), len(simulation.invariants.finals))
    outcome.choices = dict(evening.mood.choices)
    outcome.power_cuts = outcome.choices["switch_off"] + outcome.choices["cut_in_save"]
    return outcome
