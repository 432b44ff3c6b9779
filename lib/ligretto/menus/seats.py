"""How the pages name a seat, and put its figures in words."""

from __future__ import annotations

from ligretto.languages import names
from ligretto.menus.page import Line
from ligretto.screen.canvas import GREEN, WHITE, YELLOW
from ligretto_core.levels import LEVELS
from ligretto_core.rules import STACK_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.page import Page


def level_name(page: Page, level: int) -> str:
    return page.say(LEVELS[level - 1])


def seat_name(page: Page, number: int) -> str:
    return names.seat_name(page.say, page.table.match, number)


def seat_line(page: Page, number: int, value: object = "") -> Line:
    """Our own seat is green, and starred for screens and eyes without colour."""
    ours = number == page.table.player.seat
    name = seat_name(page, number) + ("*" if ours else "")
    return Line(name, value, colour=GREEN if ours else WHITE, seat=number)


def handicap_lines(page: Page, number: int) -> list[Line]:
    seat = page.table.match.seats[number]
    helps = [page.say("stack %d") % seat.stack_size] if seat.stack_size != STACK_SIZE else []
    if seat.hints:
        helps.append(page.say("hints"))
    return [Line("  " + ", ".join(helps))] if helps else []


def comings_and_goings(page: Page) -> list[Line]:
    say, table = page.say, page.table
    finder = table.roles.finder(page.menus.now)
    gone = [member for member, peer in enumerate(table.copy.peers) if peer.left]
    lines = [seat_line(page, table.match.seat_of(member), say("left")) for member in gone]
    if finder.went_on():
        lines += page.prose(say("The table went on with bots."), YELLOW)
    for name in finder.latecomers(page.menus.now):
        lines += page.prose(say("%s waits for the next match.") % (name or say("Someone")), YELLOW)
    return lines


def ready_count(page: Page) -> str:
    match = page.table.match
    return "%d/%d" % (bin(match.ready).count("1"), len(match.members) - bin(match.away).count("1"))


def seconds(ms: int) -> str:
    return "%d.%d s" % (ms // 1000, ms % 1000 // 100)
