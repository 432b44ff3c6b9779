"""How the pages name a seat, and put its figures in words."""

from __future__ import annotations

from ligretto.languages.names import shown_name
from ligretto.menus.line import Line
from ligretto.screen import signs
from ligretto_core.rules import STACK_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.page import Page


def seat_name(page: Page, number: int) -> str:
    """With its symbol."""
    return signs.symbol(number) + shown_name(page.say, page.table.match, number)


def seat_line(page: Page, number: int, value: object = "") -> Line:
    you = " " + page.say("(you)") if number == page.table.player.seat else ""
    return Line(seat_name(page, number) + you, value)


def handicap_lines(page: Page, number: int) -> list[Line]:
    seat = page.table.match.seats[number]
    helps = [page.say("stack %d") % seat.stack_size] if seat.stack_size != STACK_SIZE else []
    if seat.hints:
        helps.append(page.say("hints"))
    return [Line("", ", ".join(helps))] if helps else []


def comings_and_goings(page: Page) -> list[Line]:
    say, table = page.say, page.table
    finder = table.roles.finding
    gone = [member for member, peer in enumerate(table.copy.peers) if peer.left]
    lines = [seat_line(page, table.match.seat_of(member), say("left")) for member in gone]
    if finder and finder.went_on():
        lines += page.prose(say("The table went on with bots."))
    for name in finder.latecomers(page.menus.now) if finder else ():
        lines += page.prose(say("%s waits for the next match.") % (name or say("Someone")))
    return lines


def ready_count(page: Page) -> str:
    match = page.table.match
    return "%d/%d" % (bin(match.ready).count("1"), len(match.members) - bin(match.away).count("1"))


def ranking(page: Page) -> list[int]:
    totals = page.table.match.totals()
    return sorted(range(len(totals)), key=lambda seat: (-totals[seat], seat))
