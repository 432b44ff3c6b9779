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
_BITE_BYTES = 256  # longer than any line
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
    while bite := file.read(_BITE_BYTES):
        view, at = memoryview(bite), 0
        for _ in range(bite.count(b"\n") or 1):
            end = bite.find(b"\n", at) + 1 or len(bite) + 1  # the last line may have no break
            marks.extend(_mark(view[at : bite.find(_BAR, at, end) + len(_BAR)]))
            starts.append(starts[-1] + end - at)
            at = end
        file.seek(starts[-1])

    def say(english: str) -> str:
        wanted, at = english.encode() + _BAR, -1
        mark = _mark(wanted)
        while (at := marks.find(mark, at + 1)) >= 0:
            start, end = starts[at // 2], starts[at // 2 + 1]
            file.seek(start)
            if file.read(len(wanted)) == wanted:
                return file.read(end - 1 - start - len(wanted)).decode().strip()
        return english

    return say


def _mark(english: bytes | memoryview) -> bytes:
    """Two bytes that few other texts have."""
    return pack("<H", crc32(english) & 0xFFFF)
