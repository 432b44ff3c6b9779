"""What a player should always know, and a page may fail to say."""

from collections.abc import Iterator

from ligretto.settings import TABLES
from ligretto_core.match import PERSON
from ligretto_desktop.sim.people.board import Board
from ligretto_desktop.sim.people.glance import Glance


def silences(board: Board, seen: Glance) -> list[str]:
    unsaid = [*_about_the_table(board, seen), *_about_the_others(board, seen)]
    return [f"{board.name}'s screen doesn't say {words}" for words in unsaid]


def _about_the_table(board: Board, seen: Glance) -> Iterator[str]:
    match, name = board.table.match, TABLES[board.table.number]
    if board.app.handheld.choices.on_the_ladder():
        name = "Ladder"
        if len(match.members) > 1:
            yield "that others have joined its ladder"
    in_a_match = seen.heading.startswith(("Paused", "Waiting for", "Round "))
    if in_a_match and not seen.heading.endswith(name):
        yield "which table it is at"
    if seen.heading.startswith("Paused") and match.variant and not seen.says("variant"):
        yield "that the variant is played"


def _about_the_others(board: Board, seen: Glance) -> Iterator[str]:
    if not (seen.heading.startswith(("Paused", "Round ")) or seen.heading.endswith("seated")):
        return
    table, match = board.table, board.table.match
    awaited = " ".join(row for row in seen.rows if row.startswith("Waiting for"))
    for seat in match.seats:
        if seat.level != PERSON or not seat.name or seat.owner == table.player.me:
            continue
        if match.away >> seat.owner & 1:
            if not seen.says("Bot-" + seat.name):
                yield f"that a bot plays for {seat.name}"
        elif table.is_ready and not match.ready >> seat.owner & 1 and seat.name not in awaited:
            yield f"that it waits for {seat.name}"
