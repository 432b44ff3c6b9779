"""The code has its texts in English. A language is one file here, of "English | other" lines.

Texts are looked up in the file as they are needed: all of them would take 11 KB of a board's heap.
"""

from __future__ import annotations

import os
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FOLDER = __file__[: __file__.rindex("__init__") - 1]
_LINE_BYTES = 256  # at most
_translators: dict[str, Callable[[str], str]] = {}  # a board takes 50 ms to make one


def codes() -> list[str]:
    files = [file for file in os.listdir(_FOLDER) if file.endswith(".txt") and file[0] != "."]
    return sorted(["en"] + [file[:-4] for file in files])


def translator(code: str) -> Callable[[str], str]:
    if code not in _translators:
        known = code != "en" and code in codes()
        _translators[code] = _read(_FOLDER + "/" + code + ".txt") if known else str
    return _translators[code]


def _read(path: str) -> Callable[[str], str]:
    marks, starts = _index(path)
    file = open(path, "rb")  # noqa: SIM115 - to open it for each text would take 5 ms

    def say(english: str) -> str:
        wanted = english.encode()
        mark = bytes(array("H", [hash(wanted) & 0xFFFF]))
        at = marks.find(mark)
        while at >= 0:
            start = starts[at // 2]
            file.seek(start)
            known, _, other = file.read(starts[at // 2 + 1] - start).partition(b" | ")
            if known == wanted:
                return other.decode().strip()
            at = marks.find(mark, at + 1)
        return english

    return say


def _index(path: str) -> tuple[bytes, array[int]]:
    """Two bytes of each line's hash, and where each line starts, and the last one ends."""
    marks, starts, start = array("H"), array("H"), 0
    with open(path, "rb") as file:
        while bite := file.read(2 * _LINE_BYTES):
            for line in bite.split(b"\n")[:-1] or [bite]:
                marks.append(hash(line[: line.find(b" | ")]) & 0xFFFF)
                starts.append(start)
                start += len(line) + 1
            file.seek(start)
    starts.append(start)
    return bytes(marks), starts


def wrap(text: str, room: int, measure: Callable[[str], int]) -> list[str]:
    """Text of any length, as lines that measure no more than `room`."""
    lines, left, space = [""], room, measure(" ")
    for word in text.split():
        needed = measure(word) + space * bool(lines[-1])
        if needed <= left:
            lines[-1], left = (lines[-1] + " " + word).strip(), left - needed
            continue
        lines.append("")
        for letter in word if measure(word) > room else [word]:
            if measure(lines[-1] + letter) > room:
                lines.append("")
            lines[-1] += letter
        left = room - measure(lines[-1])
    return [line for line in lines if line]
