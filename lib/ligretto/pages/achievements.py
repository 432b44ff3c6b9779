"""What a score adds to the player's wins, best times and place on the ladder."""

from __future__ import annotations

from ligretto.choices import RUNGS, rung_table
from ligretto_core.match import WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld


def count_the_score(handheld: Handheld) -> None:
    match, choices, seat = handheld.table.match, handheld.choices, handheld.table.player.seat
    if handheld.settings.log:
        line = '{"event": "score", "round": %d, "totals": %s}'
        print(line % (match.round_number, match.totals()))
    if handheld.table.bots.autoplay:
        return
    if handheld.round_ms > 0 and match.round.stopper() == seat:
        choices.note_time(match.seats[seat].stack_size, handheld.round_ms)
    if match.phase == WON:
        choices.count_match(seat in match.winners())
    if seat in match.winners() and choices.rung < RUNGS:
        level, bots = rung_table(choices.rung)
        if sum([each.level >= level for each in match.seats]) >= bots:
            choices.climb(match.identity)
