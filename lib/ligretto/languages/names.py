"""What a seat is called, on the screens and in a record."""

from __future__ import annotations

from ligretto_core.levels import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.match import Match

_BOTS = "Pip Dot Bubu  Milo Tiku Lulu  Rex Nova Ziggy  Kira Vega Blitz  Zap Turbo Max".split()  # noqa: SIM905


def seat_name(say: Callable[[str], str], match: Match, number: int) -> str:
    """As a record has it."""
    seat = match.seats[number]
    if seat.name:
        return seat.name
    if seat.level != PERSON:
        return say("Bot") + " " + str(number + 1)
    name = (say("Circle"), say("Pyramid"), say("Cube"), say("Crystal"))[number % 4]
    return name + ("", "2", "3")[number // 4]


def shown_name(say: Callable[[str], str], match: Match, number: int) -> str:
    """The same, but that a bot has a name of its own."""
    seat = match.seats[number]
    if seat.name or seat.level == PERSON:
        return seat_name(say, match, number)
    before = sum([each.level == seat.level and not each.name for each in match.seats[:number]])
    return _bot(seat.level, before % 3) + (str(before // 3 + 1) if before > 2 else "")


def rung_rival(rung: int) -> str:
    """The last of the bots on this rung of the ladder."""
    return _bot(rung // 2 + 1, rung % 2 + 1)


def seconds(ms: int) -> str:
    return "%d.%d s" % (ms // 1000, ms % 1000 // 100)


def _bot(level: int, which: int) -> str:
    return _BOTS[3 * (level - 1) + which]
