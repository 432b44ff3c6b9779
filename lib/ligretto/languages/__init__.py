"""The code has its texts in English. A language is one file here, of "English | other" lines.

Texts are looked up in the file as they are needed: all of them would take 11 KB of a board's heap.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FOLDER = __file__[: __file__.rindex("__init__") - 1]
_BITE_BYTES = 512
_KEPT_MAX = 24  # about a page's worth


def codes() -> list[str]:
    files = [file for file in os.listdir(_FOLDER) if file.endswith(".txt") and file[0] != "."]
    return sorted(["en"] + [file[:-4] for file in files])


def translator(code: str) -> Callable[[str], str]:
    if code == "en" or code not in codes():
        return str
    kept: dict[str, str] = {}

    def say(english: str) -> str:
        if english not in kept:
            if len(kept) == _KEPT_MAX:
                kept.clear()
            kept[english] = _look_up(code, english)
        return kept[english]

    return say


def _look_up(code: str, english: str) -> str:
    wanted, text = b"\n" + english.encode() + b" | ", b""
    with open(_FOLDER + "/" + code + ".txt", "rb") as file:
        while bite := file.read(_BITE_BYTES):
            text = text[-len(wanted) :] + bite
            if wanted in text:
                rest = text[text.index(wanted) + len(wanted) :] + file.read(_BITE_BYTES // 2)
                return rest.split(b"\n", 1)[0].decode().strip()
    return english


def wrap(text: str, letters: int) -> list[str]:
    """Text of any length, as lines of at most so many letters."""
    lines = [""]
    for word in text.split():
        if len(lines[-1]) + len(word) + bool(lines[-1]) <= letters:
            lines[-1] = (lines[-1] + " " + word).strip()
        else:
            lines += [word[at : at + letters] for at in range(0, len(word), letters)]
    return [line for line in lines if line]
