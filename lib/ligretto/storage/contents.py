"""What a save holds: one line of JSON, then a snapshot of the match, if there is one."""

from __future__ import annotations

import json

from ligretto.choices import RUNGS, Choices
from ligretto.settings import SetupError
from ligretto.storage.flash import Storage
from ligretto_core.levels import LEVELS
from ligretto_core.match import USUAL_LIMIT
from ligretto_core.profile import STACK_MIN
from ligretto_core.rules import SEATS_MAX, STACK_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.kit import Kit
    from ligretto.settings import Settings

FORMAT = 1
TEXTS = ("name", "language", "link")
NUMBERS = (  # each with its least and greatest value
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
    ours = isinstance(values, dict) and values.get("format") == FORMAT
    return (values, match) if ours else ({}, b"")


def starting_choices(kit: Kit, settings: Settings) -> Choices:
    """Those that were saved and make sense, with the owner's settings over them."""
    choices, values = Choices(), read(kit.memory)[0]
    for name in TEXTS:
        if isinstance(values.get(name), str):
            setattr(choices, name, values[name])
    for name, least, most in NUMBERS:
        if isinstance(values.get(name), int) and least <= values[name] <= most:
            setattr(choices, name, values[name])
    # The first release kept only a full stack's best time, and that is still a value of its own.
    shorter = values["bests"] if isinstance(values.get("bests"), list) else []
    for size, ms in zip(range(STACK_SIZE, STACK_MIN - 1, -1), [values.get("best_ms")] + shorter):
        if isinstance(ms, int) and 0 < ms <= 1 << 29:
            choices.note_time(size, ms)
    choices.greeted = choices.greeted or kit.memory is None  # it could never stop asking
    fixed: dict[str, object] = {"bots": 0} if settings.seats else {}  # an unattended table's
    for name in TEXTS + ("table", "band", "sound", "bots"):
        if getattr(settings, name) is not None:
            fixed[name] = getattr(settings, name)
    if settings.bot_level:
        fixed["level"] = LEVELS.index(settings.bot_level) + 1
    for name in fixed:
        choices.overruled[name] = getattr(choices, name)
        setattr(choices, name, fixed[name])
    links = [name for name, _ in kit.links]
    if choices.link not in links:
        if settings.link:
            raise SetupError(f"This kit has no {settings.link} link. It has: {', '.join(links)}.")
        choices.link = links[0] if links else ""
    return choices
