"""Saves a table's match, with what it remembers of earlier ones, and takes it up again."""

from __future__ import annotations

from ligretto.storage import contents
from ligretto_core.between import snapshot
from ligretto_core.match import WON
from ligretto_core.protocol.past import Past

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.choices import Choices
    from ligretto_core.table.table import Table


def keep(table: Table, choices: Choices, memory: Any) -> None:
    match, past = table.match, table.roles.past
    if match.identity and not (choices.name or contents.read(memory)[0]):
        choices.name = match.seats[table.player.seat].name  # a cut save has taken ours
    gone = [peer.serial for peer in table.copy.peers if peer.left]  # of this match's members
    pairs = [sorted(each.items()) for each in (past.forebears, past.vacated)]
    flat = [[number for pair in each for number in pair] for each in pairs]  # key, value, key...
    kept = match if match.identity else past.finished
    contents.save(choices, memory, ([past.left, gone] + flat, snapshot.pack(kept) if kept else b""))


def take_up(table: Table, memory: Any, now: int) -> None:
    values, packed = contents.read(memory)
    left, gone, forebears, vacated = contents.past_in(values)
    try:
        match = snapshot.unpack(packed)
    except ValueError:  # usually because no match was saved
        table.roles.recall(Past(left, {}, {}))
        return
    table.roles.recall(Past(left, _paired(forebears), _paired(vacated)))
    if match.phase == WON:
        table.roles.past.finish_with(match)
    elif table.copy.serial in match.members:
        table.roles.sit_down(match, now)
        for peer in table.copy.peers:
            if peer.serial in gone:
                peer.leave()


def _paired(flat: list[int]) -> dict[int, int]:
    return {flat[at]: flat[at + 1] for at in range(0, len(flat), 2)}
