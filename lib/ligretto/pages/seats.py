"""How the pages name a seat, and put its figures in words."""

from __future__ import annotations

from ligretto.languages.names import signed_name
from ligretto.pages.menu import Line, Paragraph
from ligretto_core.rules import STACK_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.pages.menu import Page
    from ligretto.scenes import Prompts
    from ligretto_core.match import Match


def seat_name(page: Page, seat: int) -> str:
    return signed_name(page.handheld.say, page.table.match, seat)


def seat_line(page: Page, seat: int, value: object = "") -> Line:
    you = " " + page.say("(you)") if seat == page.table.player.seat else ""
    return Line(seat_name(page, seat) + you, value)


def handicap_lines(page: Page, number: int) -> list[Line]:
    seat = page.table.match.seats[number]
    helps = [page.say("stack %d") % seat.stack_size] if seat.stack_size != STACK_SIZE else []
    if seat.hints:
        helps.append(page.say("hints"))
    return [Line("", ", ".join(helps))] if helps else []


def comings_and_goings(page: Page) -> list[Line]:
    say, table = page.say, page.table
    lines = [seat_line(page, seat, say("left")) for seat in table.gone()]
    if table.went_on:
        lines.append(Paragraph(say("The table went on with bots.")))
    for name in table.latecomers(page.menu.now):
        lines.append(Paragraph(say("%s waits for the next match.") % (name or say("Someone"))))
    return lines


def people_here(match: Match) -> int:
    return len(match.members) - bin(match.away).count("1")


def ready_count(match: Match) -> str:
    return "%d/%d" % (bin(match.ready).count("1"), people_here(match))


def waiting_for_others(page: Page) -> Prompts:
    return (("", page.say("Waiting...") + " " + ready_count(page.table.match)),)


def ranking(page: Page) -> list[int]:
    totals = page.table.match.totals()
    return sorted(range(len(totals)), key=lambda seat: (-totals[seat], seat))
