"""What a handheld remembers while it is off: the player's choices, and the match with its score.

A save is one line of JSON, and then a snapshot of the match, if there is one.
"""

from __future__ import annotations

import json

from ligretto.choices import RUNGS, Choices
from ligretto.files.flash import Storage
from ligretto.settings import SetupError
from ligretto_core.match import STACK_MIN, USUAL_LIMIT
from ligretto_core.opponents import LEVELS
from ligretto_core.rules import SEATS_MAX, STACK_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.kit import Kit
    from ligretto.settings import Settings
    from ligretto_core.table import Table

_FORMAT = 1
_TEXTS = ("name", "language", "link")
_NUMBERS = (  # each with its least and greatest value
    ("table", 0, 7),
    ("band", 0, 1020),
    ("sound", 0, 1),
    ("lights", 0, 1),
    ("bots", 0, SEATS_MAX - 1),
    ("level", 1, len(LEVELS)),
    ("stack_size", STACK_MIN, STACK_SIZE),
    ("hints", 0, 1),
    ("variant", 0, 1),
    ("limit", 0, USUAL_LIMIT),
    ("matches", 0, 1 << 29),
    ("wins", 0, 1 << 29),
    ("greeted", 0, 1),
    ("rung", 0, RUNGS),
    ("climbing_in", 0, 0xFFFFFF),
)


def read(memory: Any) -> tuple[dict[str, Any], bytes]:
    """The line's values, and the match's snapshot."""
    line, _, match = Storage(memory).load().partition(b"\n")
    try:
        values = json.loads(line.decode())
    except ValueError:
        return {}, b""
    ours = isinstance(values, dict) and values.get("format") == _FORMAT
    return (values, match) if ours else ({}, b"")


def take_up_choices(choices: Choices, kit: Kit, settings: Settings) -> None:
    """Those that were saved, with the owner's settings over them, and a link that the kit has."""
    _take_what_makes_sense(choices, read(kit.memory)[0])
    if kit.memory is None:  # or it could never stop asking for a name
        choices.greeted = True
    if settings.seats and settings.bots is None:  # an unattended table has no bots unless asked
        choices.overrule("bots", 0)
    for name in _TEXTS + ("table", "band", "sound", "bots"):
        if getattr(settings, name) is not None:
            choices.overrule(name, getattr(settings, name))
    if settings.bot_level:
        choices.overrule("level", LEVELS.index(settings.bot_level) + 1)
    links = [name for name, _ in kit.links]
    if choices.link not in links:
        if settings.link:
            raise SetupError(f"This kit has no {settings.link} link. It has: {', '.join(links)}.")
        choices.link = links[0] if links else ""


def take_up_match(memory: Any, table: Table, now: int) -> None:
    values, match = read(memory)
    table.restore(match, now, _past_in(values))


def save_match(memory: Any, choices: Choices, table: Table) -> None:
    match = table.match
    if match.identity and not (choices.name or read(memory)[0]):
        choices.name = match.seats[table.player.seat].name  # a cut save has taken ours
    _write(memory, choices, table.past(), table.save())


def save_choices(memory: Any, choices: Choices) -> None:
    """The saved match stays as it is."""
    values, match = read(memory)
    _write(memory, choices, _past_in(values), match)


def _write(memory: Any, choices: Choices, past: list[list[int]], match: bytes) -> None:
    values: dict[str, object] = {"format": _FORMAT, "past": past}
    usual = Choices()
    for name in _TEXTS + tuple([each[0] for each in _NUMBERS]):
        value = choices.own(name)  # or a setting would outlast its line in settings.toml
        if value != getattr(usual, name):  # a short save puts off the next erase
            values[name] = int(value) if isinstance(value, bool) else value
    if any(choices.best_ms):
        values["best_ms"], *values["bests"] = choices.best_ms[::-1]
    Storage(memory).save(json.dumps(values).encode() + b"\n" + match)


def _take_what_makes_sense(choices: Choices, values: dict[str, Any]) -> None:
    for name in _TEXTS:
        if isinstance(values.get(name), str):
            setattr(choices, name, values[name])
    for name, least, most in _NUMBERS:
        if isinstance(values.get(name), int) and least <= values[name] <= most:
            setattr(choices, name, values[name])
    # The first release kept only a full stack's best time, and that is still a value of its own.
    shorter = values["bests"] if isinstance(values.get("bests"), list) else []
    for size, ms in zip(range(STACK_SIZE, STACK_MIN - 1, -1), [values.get("best_ms")] + shorter):
        if isinstance(ms, int) and 0 < ms <= 1 << 29:
            choices.note_time(size, ms)


def _past_in(values: dict[str, Any]) -> list[list[int]]:
    """The first release kept only the last match that it left."""
    return values.get("past") or [[values.get("left", 0)], [], [], []]
