"""Matching the words that people type, quoting them back, and saying a card as they do."""

import difflib
import json
import unicodedata
from collections.abc import Collection

from ligretto_core import cards
from ligretto_core.bot import COLOURS

_QUOTED_MAX = 40
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))


def plain(text: str) -> str:
    """The text in lower case, with single spaces and no invisible or look-alike characters."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_INVISIBLE).lower().split())


def quote(value: object) -> str:
    """A short form of any JSON value, for a message."""
    if isinstance(value, (list, dict)):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _QUOTED_MAX else text[:_QUOTED_MAX] + "..."


def suggest(word: str, choices: Collection[str]) -> str:
    nearest = difflib.get_close_matches(word[:_QUOTED_MAX], choices, 1, cutoff=0.5)
    if nearest:
        return f'did you mean "{nearest[0]}"?'
    return "expected one of " + ", ".join(choices)


def spoken(card: int) -> str:
    return f"{COLOURS[cards.colour(card)]} {cards.number(card)}"
