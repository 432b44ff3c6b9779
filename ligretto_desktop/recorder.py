"""Saves each match to a folder after every round, so that closing the window loses nothing."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ligretto.languages import translator
from ligretto.languages.names import seat_name
from ligretto_core.match import LOBBY, Match
from ligretto_desktop.errors import UserError, warn
from ligretto_desktop.files import Output, free_path
from ligretto_desktop.records import Record, RecordError, encode, load, replay
from ligretto_desktop.scribe import Scribe

if TYPE_CHECKING:
    from ligretto.app import App


class Recorder:
    def __init__(self, folder: Path) -> None:
        self._folder = Path(folder)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._scribe = Scribe()
        self._paths: dict[int, Path] = {}  # by the first recorded round, which a new table keeps
        self._saved: set[tuple[int, ...]] = set()
        self._written: dict[Path, None] = {}

    def watch(self, app: App) -> None:
        self._scribe.watch(app.table)
        app.table.watch(lambda _: self._note(app.table.match, app.handheld.choices.language))
        self._note(app.table.match, app.handheld.choices.language)

    def close(self) -> None:
        for path in self._written:
            print(f"Saved {path}")

    def _note(self, match: Match, language: str) -> None:
        """A handheld saves its match at these same moments, and takes it up from there."""
        standing = (match.identity, match.rounds_scored(), len(match.members))
        if match.phase == LOBBY or not match.rounds_scored() or standing in self._saved:
            return
        self._saved.add(standing)
        if not self._scribe.round_of(match):
            if not self._take_up(match):
                warn(f"round {match.round_number} is not in the record: this device missed some")
            return
        say = translator(language)
        names = [seat_name(say, match, seat) for seat in range(len(match.seats))]
        record = self._scribe.record(match, names)
        try:
            output = self._output_for(record)
            output.write(encode(record))
            self._paths[_first_deal(record)] = output.path
            self._written[output.path] = None
        except (OSError, UserError) as error:  # the game goes on, and the next round tries again
            warn(f"could not save the match in {self._folder}: {error}")

    def _output_for(self, record: Record) -> Output:
        """The match's own file, unless another handheld or a person has put more in it."""
        if path := self._paths.get(_first_deal(record)):
            with suppress(UserError):
                earlier = load(path)
                so_far = encode(replace(record, rounds=earlier.rounds))
                if _goes_on_from(earlier, record):
                    return Output(path, "play", known=so_far)
        return Output(self._new_file(), "play")

    def _take_up(self, match: Match) -> bool:
        """Find the record that leads to these very cards, and go on with it."""
        for path in sorted(self._folder.glob("match-*.json"), reverse=True):
            try:
                record = load(path)
            except (RecordError, OSError):
                continue  # not ours to mend
            for count, result in enumerate(replay(record).rounds, 1):
                if result.cards.data == match.round.data:
                    self._scribe.take_up(match, record.rounds[:count])
                    self._paths[_first_deal(record)] = path
                    return True
        return False

    def _new_file(self) -> Path:
        """Made at once, since handhelds that share the folder all save in the same moment."""
        self._folder.mkdir(parents=True, exist_ok=True)
        while True:
            path = free_path(self._folder / time.strftime("match-%Y-%m-%d-%H%M%S.json"))
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                return path


def _goes_on_from(earlier: Record, record: Record) -> bool:
    results = replay(earlier).rounds
    finished = [each for each, result in zip(earlier.rounds, results) if result.over]
    return record.rounds[: len(finished)] == finished


def _first_deal(record: Record) -> int:
    return hash(tuple(record.rounds[0].decks))
