"""The code has its texts in English. A language is one file here, of "English | other" lines.

Texts are looked up in the file as they are needed: all of them would take 11 KB of a board's heap.
"""

from __future__ import annotations

import os
from array import array
from binascii import crc32
from struct import pack

from ligretto import FOLDER, heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FOLDER = FOLDER + "languages"
_BAR = b" | "
_translators: dict[str, Callable[[str], str]] = {}


def codes() -> list[str]:
    files = [file for file in os.listdir(_FOLDER) if file.endswith(".txt") and file[0] != "."]
    return sorted(["en"] + [file[:-4] for file in files])


def translator(code: str) -> Callable[[str], str]:
    if code not in _translators:
        if heap.SMALL:
            _translators.clear()
        known = code != "en" and code in codes()
        _translators[code] = _read(_FOLDER + "/" + code + ".txt") if known else str
    return _translators[code]


def _read(path: str) -> Callable[[str], str]:
    file = open(path, "rb")  # noqa: SIM115 - it is read for as long as the game runs
    marks, starts = bytearray(), array("H", [0])  # of each line's English, and where it begins
    for line in file:
        english = memoryview(line)[: line.find(_BAR) + len(_BAR)]
        marks.extend(_mark(english))
        starts.append(starts[-1] + len(line))

    def say(english: str) -> str:
        wanted, at = english.encode() + _BAR, -1
        mark = _mark(wanted)
        while (at := marks.find(mark, at + 1)) >= 0:
            file.seek(starts[at // 2])
            if file.read(len(wanted)) == wanted:
                return file.readline().decode().strip()
        return english

    return say


def _mark(english: bytes | memoryview) -> bytes:
    """Two bytes that few other texts have."""
    return pack("<H", crc32(english) & 0xFFFF)
