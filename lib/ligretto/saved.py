"""What a handheld remembers while it is off: one line of JSON, then the last scored match."""

from __future__ import annotations

import json

from ligretto.choices import Choices
from ligretto.storage import Storage
from ligretto_core.match import LEVEL_MAX, USUAL_LIMIT
from ligretto_core.profile import STACK_MIN
from ligretto_core.rules import SEATS_MAX, STACK_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
_USUAL = Choices()
_TEXTS = ("name", "language", "link")
_NUMBERS = (  # each with its least and greatest value
    ("table", 0, 7),
    ("band", 0, 1020),
    ("sound", 0, 1),
    ("lights", 0, 1),
    ("bots", 0, SEATS_MAX - 1),
    ("level", 1, LEVEL_MAX),
    ("stack_size", STACK_MIN, STACK_SIZE),
    ("hints", 0, 1),
    ("variant", 0, 1),
    ("limit", 0, USUAL_LIMIT),
    ("matches", 0, 1 << 29),
    ("wins", 0, 1 << 29),
    ("best_ms", 0, 1 << 29),
    ("left", 0, 1 << 24),
)


def load(into: Any, memory: Any) -> bytes:
    """Set the attributes that were saved and make sense. Returns the match's snapshot."""
    line, _, match = Storage(memory).load().partition(b"\n")
    try:
        values = json.loads(line.decode())
    except ValueError:
        return b""
    if not isinstance(values, dict) or values.get("format") != FORMAT:
        return b""
    for name in _TEXTS:
        if isinstance(values.get(name), str):
            setattr(into, name, values[name])
    for name, least, most in _NUMBERS:
        if isinstance(values.get(name), int) and least <= values[name] <= most:
            setattr(into, name, values[name])
    into.past = values.get("past", ())
    return match


def save(source: Any, match: bytes, memory: Any) -> None:
    """What a setting has fixed isn't saved, or it would outlast the setting."""
    values = {"format": FORMAT}
    for name in _TEXTS + tuple([each[0] for each in _NUMBERS]) + ("past",):
        value = source.overruled.get(name, getattr(source, name))
        if value != getattr(_USUAL, name):  # a short save puts off the next erase
            values[name] = int(value) if isinstance(value, bool) else value
    Storage(memory).save(json.dumps(values).encode() + b"\n" + match)
