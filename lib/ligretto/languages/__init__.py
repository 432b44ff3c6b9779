"""The code has its texts in English. A language is one file here, of "English | other" lines.

Texts are looked up in the file as they are needed: all of them would take 11 KB of a board's heap.
"""

from __future__ import annotations

import os
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

_FOLDER = __file__[: __file__.rindex("__init__") - 1]
_LINE_BYTES = 256  # at most
_translators: dict[str, Callable[[str], str]] = {}


def codes() -> list[str]:
    files = [file for file in os.listdir(_FOLDER) if file.endswith(".txt") and file[0] != "."]
    return sorted(["en"] + [file[:-4] for file in files])


def translator(code: str) -> Callable[[str], str]:
    if code not in _translators:
        known = code != "en" and code in codes()
        _translators[code] = _read(_FOLDER + "/" + code + ".txt") if known else str
    return _translators[code]


def _read(path: str) -> Callable[[str], str]:
    file = open(path, "rb")  # noqa: SIM115 - it is read for as long as the menus are open
    marks, starts = bytearray(), array("H", [0])

    def say(english: str) -> str:
        wanted, at = english.encode(), -1
        mark = bytes(array("H", [hash(wanted) & 0xFFFF]))
        while (at := marks.find(mark, at + 1)) >= 0 or _index_more(file, marks, starts):
            if at >= 0:
                start = starts[at // 2]
                file.seek(start)
                known, _, other = file.read(starts[at // 2 + 1] - start).partition(b" | ")
                if known == wanted:
                    return other.decode().strip()
        return english

    return say


def _index_more(file: BinaryIO, marks: bytearray, starts: array[int]) -> bool:
    """Two bytes of a few more lines' hashes, and where they end. All would hold up the title."""
    file.seek(starts[-1])
    bite = file.read(2 * _LINE_BYTES)
    more = array("H")
    for line in bite.split(b"\n")[:-1] or [bite] * bool(bite):
        more.append(hash(line[: line.find(b" | ")]) & 0xFFFF)
        starts.append(starts[-1] + len(line) + 1)
    marks.extend(bytes(more))
    return bool(bite)
