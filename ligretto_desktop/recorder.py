"""Writes down the matches that a table plays."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from ligretto_core import moves, rules
from ligretto_core.match import DEALT, LOBBY, SCORED, STOPPED, Match
from ligretto_core.table import Table
from ligretto_desktop.records import Handicap, Record, RecordedRound, save, spell_move

if TYPE_CHECKING:
    from ligretto.app import App

Position = tuple[int, int, int]  # a match, a term and a count: one state of the cards
_MOVES_KEPT = 20_000  # many rounds' worth
_VERBS = {moves.PLAY: "play", moves.BUILD: "build", moves.FLIP: "flip"}


class Scribe:
    """Builds records from what any number of devices see.

    A new referee can take back the last few moves, so moves are kept as a tree, and a round is
    read backwards from its score to its deal.
    """

    def __init__(self) -> None:
        self.rounds: dict[int, dict[int, RecordedRound]] = {}  # by match, then by round
        self._steps: dict[Position, tuple[Position, str]] = {}
        self._deals: dict[Position, list[bytes]] = {}

    def watch(self, table: Table) -> None:
        last: Position = (0, 0, 0)
        last_cards = b""

        def note(move: int) -> None:
            nonlocal last, last_cards
            match = table.match
            here = (match.identity, match.term, match.count)
            cards = bytes(match.round.data)
            if move != moves.REPLACED:
                # After power cuts a position can come round again, and the later one counts.
                self._steps.pop(here, None)  # so that it counts as new
                self._steps[here] = (last, _spell(move))
                self._deals.pop(here, None)
            elif match.phase == DEALT:
                self._forget_old_moves()
                self._deals[here] = [_deck(match.round, seat) for seat in range(len(match.seats))]
            elif match.phase != LOBBY and cards == last_cards and here[0] != last[0]:
                # The same cards under a new name: the table has gone on without some devices.
                self._steps.setdefault(here, (last, ""))
                self.rounds.setdefault(here[0], dict(self.rounds.get(last[0], {})))
            if match.phase >= SCORED:
                self._write_down(match, here)
            last, last_cards = here, cards

        table.watchers.append(note)

    def record(self, match: Match) -> Record:
        """The rounds of this match that were seen whole."""
        rounds = self.rounds.get(match.identity, {})
        handicaps = [Handicap(seat.stack_size, seat.hints) for seat in match.seats]
        names = [seat.name for seat in match.seats]
        return Record(
            variant=match.variant,
            round_limit=match.round_limit(),
            rounds=[rounds[number] for number in sorted(rounds) if number <= match.round_number],
            handicaps=handicaps if any(each != Handicap() for each in handicaps) else [],
            names=names if any(names) else [],
        )

    def _forget_old_moves(self) -> None:
        if len(self._steps) > 2 * _MOVES_KEPT:
            self._steps = dict(list(self._steps.items())[-_MOVES_KEPT:])

    def _write_down(self, match: Match, at: Position) -> None:
        said = []
        while at not in self._deals:
            if at not in self._steps:
                return  # this device was away for part of the round
            at, words = self._steps[at]
            if words:
                said.append(words)
        rounds = self.rounds.setdefault(match.identity, {})
        rounds[match.round_number] = RecordedRound(self._deals[at], said[::-1])


class Recorder:
    """Saves each match to a folder after every round, so that closing the window loses nothing."""

    def __init__(self, folder: Path) -> None:
        self._folder = Path(folder)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._scribe = Scribe()
        self._paths: dict[int, Path] = {}  # by the first recorded round, which a new table keeps
        self._saved: set[tuple[int, int]] = set()

    def watch(self, app: App) -> None:
        table = app.table
        self._scribe.watch(table)
        table.watchers.append(lambda _: self._save(table.match))

    def close(self) -> None:
        for path in self._paths.values():
            print(f"Saved {path}")

    def _save(self, match: Match) -> None:
        scored = (match.identity, match.round_number)
        if match.phase < SCORED or scored in self._saved:
            return
        self._saved.add(scored)
        if match.round_number not in self._scribe.rounds.get(match.identity, {}):
            _warn(f"round {match.round_number} is not in the record: this device missed some of it")
            return
        record = self._scribe.record(match)
        path = self._paths.setdefault(hash(tuple(record.rounds[0].decks)), self._free_path())
        try:
            save(record, path)
        except OSError as error:  # the game goes on, and the next round tries again
            _warn(f"could not save {path}: {error.strerror}")

    def _free_path(self) -> Path:
        stem = time.strftime("match-%Y-%m-%d-%H%M%S")
        path, copy = self._folder / f"{stem}.json", 1
        while path.exists():
            copy += 1
            path = self._folder / f"{stem}-{copy}.json"
        return path


def _warn(message: str) -> None:
    print(f"ligretto: {message}", file=sys.stderr)


def _deck(cards: rules.Round, seat: int) -> bytes:
    return bytes(card for place in range(rules.HAND + 1) for card in cards.cards(seat, place))


def _spell(move: int) -> str:
    """The move as a record has it, or nothing if it didn't change the cards."""
    if move & (moves.KIND | moves.REFUSED) in _VERBS:
        verb = _VERBS[move & moves.KIND]
        return spell_move(moves.seat(move), verb, moves.place(move), moves.onto(move))
    if move == moves.UNJAM:
        return "unjam"
    return "concede" if move == moves.ruling(moves.NEW_PHASE, STOPPED) else ""
