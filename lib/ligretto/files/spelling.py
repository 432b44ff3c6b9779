"""Finds the word that somebody meant to type."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_LETTERS_WRONG_MAX = 2
_LETTERS_MAX = 32  # bounds the work on a board


def distance(typed: str, word: str) -> int:
    """How many letters must be added, dropped or changed to turn one into the other."""
    typed, word = typed[:_LETTERS_MAX].lower(), word.lower()
    above = list(range(len(word) + 1))
    for letter in typed:
        row = [above[0] + 1]
        for at, wanted in enumerate(word):
            changed = above[at] if letter == wanted else above[at] + 1
            row.append(min(above[at + 1] + 1, row[at] + 1, changed))
        above = row
    return above[-1]


def nearest(typed: str, words: Sequence[str]) -> str:
    for word in sorted(words):
        if len(typed) > 3 and word.lower().startswith(typed.lower()):
            return word  # an abbreviation
    # Shared letters break ties, so that swapped ones count for less than wrong ones.
    letters = set(typed.lower())
    return min((distance(typed, word), len(letters ^ set(word.lower())), word) for word in words)[2]


def did_you_mean(typed: str, words: Sequence[str]) -> str:
    """To end a message with, if one of the words is close."""
    word = nearest(typed, words)
    close = word != typed and distance(typed, word) <= min(_LETTERS_WRONG_MAX, len(typed) // 2)
    return f". Did you mean {word}?" if close else ""
