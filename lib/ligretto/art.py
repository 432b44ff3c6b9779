"""Reads pictures that are drawn in a text file, such as art.txt."""

from __future__ import annotations

import bitmaptools
from displayio import Bitmap


def load(file_name: str, *names: str) -> list[tuple[Bitmap, int]]:
    """The named sets from a file beside this one: each one bitmap, and the width of a picture."""
    with open(__file__[: __file__.rindex("art.")] + file_name, "rb") as file:
        text = file.read().replace(b"\r", b"") + b"\n"
    sets = []
    for name in names:
        start = text.index(b"\n" + name.encode() + b":\n") + len(name) + 3
        drawing = text[start : text.index(b"\n\n", start)]
        pictures, rows = drawing.split(), drawing.count(b"\n") + 1
        pixels = b"".join(pictures).replace(b".", b"\0").replace(b"#", b"\1")
        bitmap = Bitmap(len(pixels) // rows, rows, 2)
        bitmaptools.arrayblit(bitmap, pixels)
        sets.append((bitmap, len(pictures[0])))
    return sets
