"""Reads pictures that are drawn in a text file, such as art.txt."""

from __future__ import annotations

import bitmaptools
from displayio import Bitmap


def load(file_name: str, *names: str) -> list[list[Bitmap]]:
    """The named sets of pictures, from a file beside this one."""
    with open(__file__[: __file__.rindex("art.")] + file_name, "rb") as file:
        text = file.read().replace(b"\r", b"")
    sets = []
    for name in names:
        start = text.index(b"\n" + name.encode() + b":\n") + len(name) + 3
        rows = [row.split() for row in text[start:].split(b"\n\n", 1)[0].strip().split(b"\n")]
        sets.append([_picture([row[at] for row in rows]) for at in range(len(rows[0]))])
    return sets


def _picture(rows: list[bytes]) -> Bitmap:
    rows = [row for at, row in enumerate(rows) if b"#" in b"".join(rows[at:])]  # no blank foot
    picture = Bitmap(len(rows[0]), len(rows), 2)
    bitmaptools.arrayblit(picture, b"".join(rows).replace(b".", b"\0").replace(b"#", b"\1"))
    return picture
