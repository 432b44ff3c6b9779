"""What a seat is called, on the screens and in a record."""

from __future__ import annotations

from ligretto import signs
from ligretto_core.match import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.match import Match

_BOTS = (  # a line for each level. As one text, they take a quarter of a tuple's heap
    "Pip   Dot   Bubu  "
    "Milo  Tiku  Lulu  "
    "Rex   Nova  Ziggy "
    "Kira  Vega  Blitz "
    "Zap   Turbo Max   "
)  # fmt: skip
_COLUMN_WIDTH = 6


def seat_name(say: Callable[[str], str], match: Match, number: int) -> str:
    """As a record has it."""
    seat = match.seats[number]
    if seat.name:
        return seat.name
    if seat.level != PERSON:
        return say("Bot") + " " + str(number + 1)
    name = (say("Circle"), say("Pyramid"), say("Cube"), say("Crystal"))[number % 4]
    return name + ("", "2", "3")[number // 4]


def has_stand_in(match: Match, number: int) -> bool:
    """Whether a bot plays for a person. Bots that were seated as such have no name in the match."""
    seat = match.seats[number]
    return bool(match.away >> seat.owner & 1 if seat.level == PERSON else seat.name)


def shown_name(say: Callable[[str], str], match: Match, number: int) -> str:
    """The same, but that a bot has a name of its own, and a stand-in is marked as one."""
    seat = match.seats[number]
    if has_stand_in(match, number):  # in front, since a narrow screen cuts a name's end off
        return say("Bot") + "-" + seat_name(say, match, number)
    if seat.level == PERSON:
        return seat_name(say, match, number)
    before = 0  # bots of this level
    for other in match.seats[:number]:
        if other.level == seat.level and not other.name:
            before += 1
    return _bot_name(seat.level, before % 3) + (str(before // 3 + 1) if before > 2 else "")


def signed_name(say: Callable[[str], str], match: Match, number: int) -> str:
    """The shown name, after the seat's symbol."""
    return signs.symbol(number) + shown_name(say, match, number)


def rung_rival(rung: int) -> str:
    """The last of the bots on this rung of the ladder."""
    return _bot_name(rung // 2 + 1, rung % 2 + 1)


def _bot_name(level: int, column: int) -> str:
    start = _COLUMN_WIDTH * (3 * (level - 1) + column)
    return _BOTS[start : start + _COLUMN_WIDTH].rstrip()


def seconds(ms: int) -> str:
    return "%d.%d s" % (ms // 1000, ms % 1000 // 100)
