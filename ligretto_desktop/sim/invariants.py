"""What must be true at every step, whatever goes wrong."""

from __future__ import annotations

from dataclasses import dataclass, field

from ligretto_core.match import LOBBY, SCORED, WON, Match
from ligretto_core.snapshot import cards_add_up
from ligretto_core.table import Table


class Violation(Exception):
    """The protocol broke a promise."""


@dataclass
class Final:
    """A score that has been shown as final, and the tables that showed it."""

    totals: list[int]
    witnesses: list[Table] = field(default_factory=list)


class Invariants:
    def __init__(self) -> None:
        self.disagreements = 0
        self.won: dict[int, Match] = {}  # in the order in which they ended
        self.finals: dict[tuple[int, int], Final] = {}  # by match and round
        self._states: dict[tuple[int, int, int], tuple[object, ...]] = {}

    def watch(self, table: Table) -> None:
        table.watchers.append(lambda _: self.check(table))

    def power_cut(self, table: Table) -> None:
        for final in self.finals.values():
            if table in final.witnesses:
                final.witnesses.remove(table)

    def check(self, table: Table) -> None:
        match = table.match
        if match.phase == LOBBY:
            return
        state = (bytes(match.round.data), match.phase, match.totals())
        position = (match.identity, match.term, match.count)
        if position not in self._states:
            if len(self._states) > 20_000:
                self._states.clear()
            self._states[position] = state
            if not cards_add_up(match.round):
                raise Violation(f"a card was doubled or lost in round {match.round_number}")
        elif self._states[position] != state:
            raise Violation(f"two devices differ after move {match.count} of term {match.term}")
        if table.player.view is not match.round and not cards_add_up(table.player.view):
            raise Violation(f"a screen shows a card twice or not at all in move {match.count}")
        self._check_earlier_score(match)
        if match.phase >= SCORED:
            self._check_final(table)

    def _check_earlier_score(self, match: Match) -> None:
        earlier = self.finals.get((match.identity, match.round_number - 1))
        totals = match.totals()
        if match.phase >= SCORED:
            totals = [total - match.round.score(seat) for seat, total in enumerate(totals)]
        if earlier and earlier.witnesses and earlier.totals != totals:
            raise Violation(f"the final score of round {match.round_number - 1} was lost")

    def _check_final(self, table: Table) -> None:
        match = table.match
        key = (match.identity, match.round_number)
        final = self.finals.get(key)
        # A score may be forgotten only when every device that showed it has lost its power.
        if final is None or (not final.witnesses and final.totals != match.totals()):
            final = self.finals[key] = Final(match.totals())
        if final.totals != match.totals():
            self.disagreements += 1
            raise Violation(
                f"round {match.round_number} was scored {final.totals} and {match.totals()}"
            )
        if table not in final.witnesses:
            final.witnesses.append(table)
        if match.phase == WON:
            self.won[match.identity] = match
