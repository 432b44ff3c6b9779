"""What a seat is called, on every screen and in a record."""

from __future__ import annotations

from ligretto_core.levels import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.match import Match


def seat_name(say: Callable[[str], str], match: Match, number: int) -> str:
    """At most 9 letters."""
    seat = match.seats[number]
    if seat.name:
        return seat.name
    if seat.level != PERSON:
        return say("Bot") + " " + str(number + 1)
    name = (say("Circle"), say("Pyramid"), say("Cube"), say("Crystal"))[number % 4]
    return name + ("", "2", "3")[number // 4]
