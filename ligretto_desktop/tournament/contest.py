"""Starts the entrants' processes, has their heats played, and keeps their results."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

from ligretto_core.rules import SEATS_MAX, SEATS_MIN
from ligretto_desktop.errors import UserError
from ligretto_desktop.handins.never_played import never_played
from ligretto_desktop.tournament import heats
from ligretto_desktop.tournament.bot_process import BotProcess
from ligretto_desktop.tournament.cores import share_out
from ligretto_desktop.tournament.entrants import Entrant
from ligretto_desktop.tournament.heats import Heat
from ligretto_desktop.tournament.line import MISTAKE, PRINTED, Note
from ligretto_desktop.tournament.rounds import Witness
from ligretto_desktop.tournament.table import Outcome, Seat, play_heat

CORES = os.cpu_count() or 1
LINES_MAX = 1000  # that the files may print, shared out evenly


class Audience:
    """Is told what happens while the bots play."""

    def round_played(self, done: int) -> None:
        """On average, each bot has now played so many."""

    def mistake(self, message: str) -> None:
        pass

    def printed(self, name: str, line: str) -> None:
        pass


class Contest:
    """Use it in a `with` statement, during which the bots' files are loaded."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        seed: int,
        variant: bool = False,
        audience: Audience | None = None,
        cores: int = CORES,
        traced: Entrant | None = None,
    ) -> None:
        self.players: list[Entrant] = []  # the entrants, less those that wouldn't load
        self.seed, self.variant = seed, variant
        self._entrants, self._cores, self._traced = entrants, cores, traced
        self._audience = audience or Audience()
        self._processes: dict[str, BotProcess] = {}  # by name, for as long as they answer
        self._passed_up: Counter[str] = Counter()
        self._have_played: set[str] = set()

    def __enter__(self) -> Contest:
        with ExitStack() as cleanup:
            # All at once, they would slow each other down until the watchdog took it for a loop.
            loaders = ThreadPoolExecutor(2 * self._cores)
            for entrant in self._entrants:
                if entrant.path:
                    process = self._processes[entrant.name] = BotProcess(entrant.path)
                    cleanup.callback(process.close)
            cleanup.callback(loaders.shutdown, wait=False, cancel_futures=True)
            load = partial(self._load, lines_max=LINES_MAX // max(1, len(self._processes)))
            loaded = loaders.map(load, range(len(self._entrants)))
            for entrant, (notes, ended) in zip(self._entrants, loaded):
                self._admit(entrant, notes, ended)
            if len(self.players) < SEATS_MIN:
                first = next(each.mistakes[0] for each in self._entrants if each.mistakes)
                raise UserError(f"fewer than {SEATS_MIN} of the bots will load. {first}")
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def play(self, rounds: int, witness: Witness | None = None) -> None:
        """Fill in the results. A witness sees the rounds only if they are at one table."""
        bots = len(self.players)
        tables = 1 if bots <= SEATS_MAX else bots // heats.HEAT_SEATS
        schedule, count = heats.schedule(bots, rounds, self.seed), heats.count(bots, rounds)
        task = partial(self._task, witness=witness)
        with closing(share_out(schedule, task, min(self._cores, tables))) as played:
            for done, (heat, outcomes) in enumerate(played, 1):
                for bot, outcome in zip(heat.bots, outcomes):
                    self._keep(self.players[bot], outcome, rounds)
                if done * rounds // count > (done - 1) * rounds // count:
                    self._audience.round_played(done * rounds // count)
        for entrant in self.players:
            if not entrant.mistakes and entrant.name not in self._have_played:
                self._tell_that_it_never_played(entrant)

    def show(self, heat: Heat, witness: Witness) -> list[Outcome]:
        """Play a round that doesn't count."""
        return self._task(heat, witness)()

    def why_it_ended(self, entrant: Entrant, notes: list[Note]) -> str:
        return self._processes[entrant.name].why_it_ended(notes)

    def _load(self, at: int, lines_max: int) -> tuple[list[Note], bool]:
        entrant = self._entrants[at]
        if not entrant.path:
            return [], False
        traced = entrant is self._traced
        return self._processes[entrant.name].load(
            self.variant, f"{self.seed} {at}", LINES_MAX if traced else lines_max, traced
        )

    def _admit(self, entrant: Entrant, notes: list[Note], ended: bool) -> None:
        self._pass_on(entrant, notes)
        if not ended:
            self.players.append(entrant)
        elif entrant.found:
            self._blame(entrant, self.why_it_ended(entrant, notes))
        else:
            many = len(self._entrants) > heats.HEAT_SEATS
            hint = " (Name its folder, and the others play without it.)" * many
            raise UserError(self.why_it_ended(entrant, notes) + hint)

    def _task(self, heat: Heat, witness: Witness | None = None) -> Callable[[], list[Outcome]]:
        seats = []
        for bot in heat.bots:
            entrant = self.players[bot]
            process = self._processes.get(entrant.name)
            address = process.address if process else None
            seats.append(Seat(bot, entrant.level, bool(entrant.path), address))
        return partial(play_heat, seats, self.seed, heat.number, self.variant, witness or Witness())

    def _keep(self, entrant: Entrant, outcome: Outcome, rounds: int) -> None:
        if len(entrant.scores) < rounds:
            entrant.scores.append(outcome.score)
            entrant.stops += outcome.stopped
        self._passed_up[entrant.name] += outcome.passed_up
        if outcome.chose_to_play:
            self._have_played.add(entrant.name)
        self._pass_on(entrant, outcome.notes)
        if outcome.ended:
            why = self.why_it_ended(entrant, outcome.notes)
            self._blame(entrant, why + " It only flips from here on.")
            del self._processes[entrant.name]

    def _pass_on(self, entrant: Entrant, notes: list[Note]) -> None:
        for kind, text in notes:
            if kind == PRINTED:
                self._audience.printed(entrant.name, text)
            elif kind == MISTAKE:
                self._blame(entrant, text)

    def _tell_that_it_never_played(self, entrant: Entrant) -> None:
        if turns := self._passed_up[entrant.name]:
            source = self._processes[entrant.name].source
            entrant.never_played = True
            self._blame(entrant, never_played(str(entrant.path), source, turns))

    def _blame(self, entrant: Entrant, message: str) -> None:
        message = entrant.answer.as_known(message)
        entrant.mistakes.append(message)
        self._audience.mistake(message)


def hold(entrants: Sequence[Entrant], rounds: int, seed: int, variant: bool = False) -> None:
    with Contest(entrants, seed, variant) as contest:
        contest.play(rounds)
