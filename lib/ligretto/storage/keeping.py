"""Saves the player's choices and a table's match and past, and takes a match up again."""

from __future__ import annotations

import json

from ligretto.choices import Choices
from ligretto.storage import contents
from ligretto.storage.flash import Storage
from ligretto_core.between import snapshot
from ligretto_core.match import WON
from ligretto_core.protocol.past import Past

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto_core.table.table import Table


def save(choices: Choices, memory: Any, table: tuple[list[list[int]], bytes] | None = None) -> None:
    """`table` is its past and its match; without it they stay as they were saved."""
    if table is None:
        before, match = contents.read(memory)
        table = (_past_in(before), match)
    values, usual = {"format": contents.FORMAT, "past": table[0]}, Choices()
    for name in contents.TEXTS + tuple([each[0] for each in contents.NUMBERS]):
        # What a setting has fixed isn't saved, or it would outlast the setting.
        value = choices.overruled.get(name, choices.set_aside.get(name, getattr(choices, name)))
        if value != getattr(usual, name):  # a short save puts off the next erase
            values[name] = int(value) if isinstance(value, bool) else value
    if any(choices.best_ms):
        values["best_ms"], *values["bests"] = choices.best_ms[::-1]
    Storage(memory).save(json.dumps(values).encode() + b"\n" + table[1])


def keep(table: Table, choices: Choices, memory: Any) -> None:
    match, past = table.match, table.roles.past
    if match.identity and not (choices.name or contents.read(memory)[0]):
        choices.name = match.seats[table.player.seat].name  # a cut save has taken ours
    gone = [peer.serial for peer in table.copy.peers if peer.left]  # of this match's members
    pairs = [sorted(each.items()) for each in (past.forebears, past.vacated)]
    flat = [[number for pair in each for number in pair] for each in pairs]  # key, value, key...
    kept = match if match.identity else past.finished
    save(choices, memory, ([past.left, gone] + flat, snapshot.pack(kept) if kept else b""))


def take_up(table: Table, memory: Any, now: int) -> None:
    values, packed = contents.read(memory)
    left, gone, forebears, vacated = _past_in(values)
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


def _past_in(values: dict[str, Any]) -> list[list[int]]:
    """The lists that `keep` saves. The first release kept only the last match that it left."""
    return values.get("past") or [[values.get("left", 0)], [], [], []]


def _paired(flat: list[int]) -> dict[int, int]:
    return {flat[at]: flat[at + 1] for at in range(0, len(flat), 2)}
