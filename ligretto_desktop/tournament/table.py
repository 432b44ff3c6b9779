"""Plays one heat, in whichever process has a core free."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ligretto_core import moves
from ligretto_core.opponents.opponent import Opponent
from ligretto_core.rules import HAND, Round
from ligretto_desktop.tournament.bot_process import Call
from ligretto_desktop.tournament.line import Note
from ligretto_desktop.tournament.rounds import Witness, chance_for, deal, play_round


class Seat(NamedTuple):
    number: int  # the bot's, in the whole tournament
    level: int
    is_a_file: bool
    address: str | None  # of its process, while it has one


@dataclass
class Outcome:
    """One bot's round."""

    score: int = 0
    stopped: bool = False
    chose_to_play: bool = False
    passed_up: int = 0  # turns before that in which a card fitted
    ended: bool = False  # its process has
    notes: list[Note] = field(default_factory=list)


def play_heat(
    seats: Sequence[Seat], seed: int, number: int, variant: bool, witness: Witness
) -> list[Outcome]:
    cards = deal(len(seats), variant, chance_for(seed, number))
    calls = [Call(seat.address) for seat in seats]
    outcomes = [Outcome(notes=call.notes) for call in calls]
    bots = [
        Opponent(
            at,
            seat.level,
            chance_for(seed, number, seat.number),
            _noting(calls[at], outcomes[at], witness) if seat.is_a_file else None,
        )
        for at, seat in enumerate(seats)
    ]
    try:
        play_round(cards, bots, witness)
    finally:
        for call in calls:
            call.hang_up()
    for at, (outcome, call) in enumerate(zip(outcomes, calls)):
        outcome.score, outcome.stopped = cards.score(at), cards.stopper() == at
        outcome.ended = call.ended
    return outcomes


def _noting(call: Call, outcome: Outcome, witness: Witness) -> Callable[[Round, int], int]:
    def choose(cards: Round, seat: int) -> int:
        told = len(call.notes)
        move = call.choose(cards, seat)
        witness.told(seat, call.notes[told:])
        outcome.chose_to_play |= move & moves.KIND == moves.PLAY
        if not outcome.chose_to_play:
            outcome.passed_up += any(cards.fits(cards.top(seat, place)) for place in range(HAND))
        return move

    return choose
