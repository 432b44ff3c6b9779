"""Decides what a handheld saves of its match."""

from __future__ import annotations

from ligretto import saved
from ligretto_core import seating
from ligretto_core.packing import pack_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.app import App


def keep_match(app: App) -> None:
    """There is a new score, or other devices are at the table."""
    table, choices = app.table, app.choices
    app.kept = app.standing()
    if table.match.rounds_scored():
        app.saved_match = pack_match(table.match)
        if app.forgot and not choices.name:  # a cut save took it, but the others remember
            choices.name = table.match.seats[table.seat].name
    elif table.finder.finished is None:
        app.saved_match = b""
    choices.past, choices.left = seating.past(table), table.finder.left[-1]
    saved.save(choices, app.saved_match, app.kit.memory)
