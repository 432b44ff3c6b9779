"""Puts a record's moves through the rules."""

from dataclasses import InitVar, dataclass

from ligretto_core.rules import Round, winners
from ligretto_desktop.records.model import Record, RecordedRound
from ligretto_desktop.records.moves import parse_move


@dataclass
class RoundResult:
    refused: list[int]
    over: bool
    centre: list[int]
    stack: list[int]
    scores: list[int]
    ended_as: InitVar[Round]

    def __post_init__(self, ended_as: Round) -> None:
        self.cards = ended_as  # not a field, since the JSON has none


@dataclass
class MatchResult:
    """As a dictionary, this is what `ligretto replay --json` prints."""

    rounds: list[RoundResult]
    totals: list[int]
    winners: list[int]


def deal(record: Record, recorded: RecordedRound) -> Round:
    """The round as it stood before its first move."""
    round_ = Round(record.seats, record.variant)
    for seat, deck in enumerate(recorded.decks):
        round_.deal(seat, deck, record.handicap(seat).stack)
    return round_


def replay(record: Record) -> MatchResult:
    seats = range(record.seats)
    match = MatchResult([], [0 for _ in seats], [])
    rounds_scored = 0
    for recorded in record.rounds:
        round_ = deal(record, recorded)
        refused = [
            index
            for index, move in enumerate(recorded.moves)
            if match.winners or not parse_move(move).make(round_)
        ]
        scores = [round_.score(seat) for seat in seats]
        centre = [round_.in_centre(seat) for seat in seats]
        stack = [round_.in_stack(seat) for seat in seats]
        match.rounds.append(RoundResult(refused, round_.over, centre, stack, scores, round_))
        if round_.over:
            rounds_scored += 1
            match.totals = [total + score for total, score in zip(match.totals, scores)]
            match.winners = winners(match.totals, rounds_scored, record.round_limit)
    return match
