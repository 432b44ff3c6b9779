"""What a score adds to the player's wins, best times and place on the ladder."""

from __future__ import annotations

from ligretto import modules
from ligretto.choices import RUNGS
from ligretto_core.levels import PERSON
from ligretto_core.match import WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.choices import Choices
    from ligretto.handheld import Handheld
    from ligretto_core.match import Match

_LADDER_ROUNDS = 3


def rung_table(rung: int) -> tuple[int, int]:
    """The level of a rung's bots, and how many they are."""
    return rung // 2 + 1, 2 + rung % 2


def challenge(choices: Choices, rung: int) -> None:
    for name, value in zip(("level", "bots", "limit"), rung_table(rung) + (_LADDER_ROUNDS,)):
        choices.try_out(name, value)


def _stay_on_the_ladder(choices: Choices, match: Match) -> None:
    """What is being tried out is never saved, so after a power cut the match must tell it."""
    if "level" in choices.set_aside:
        choices.climbing_in = match.identity
    elif choices.climbing_in == match.identity:
        levels = [seat.level for seat in match.seats if seat.level != PERSON]
        rungs = [rung_table(rung) for rung in range(RUNGS)]
        if levels and (levels[0], len(levels)) in rungs:
            challenge(choices, rungs.index((levels[0], len(levels))))


def count_the_score(handheld: Handheld) -> None:
    match, choices, seat = handheld.table.match, handheld.choices, handheld.table.player.seat
    if match.phase == WON and handheld.table.roles.referee:
        modules.load("ligretto_core.between.lobby")  # for the rematch, while there is room
    if handheld.settings.log:
        line = '{"event": "score", "round": %d, "totals": %s}'
        print(line % (match.round_number, match.totals()))
    if handheld.table.bots.autoplay:
        return
    _stay_on_the_ladder(choices, match)
    if handheld.round_ms > 0 and match.round.stopper() == seat:
        choices.note_time(match.seats[seat].stack_size, handheld.round_ms)
    if match.phase == WON:
        choices.matches += 1
        choices.wins += seat in match.winners()
    if match.winners() == [seat] and match.seats[seat].total > 0 and choices.rung < RUNGS:
        level, bots = rung_table(choices.rung)
        if sum([each.level >= level for each in match.seats]) >= bots:
            choices.rung, choices.climbed_in = choices.rung + 1, match.identity
            if "level" in choices.set_aside and choices.rung < RUNGS:
                challenge(choices, choices.rung)  # the rematch is the next rung's
