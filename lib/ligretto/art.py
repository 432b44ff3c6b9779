"""Reads the files in pictures/. Each draws some equally wide pictures side by side, in "#".

Red's shape is a heart, yellow's a sun, green's a tree and blue's a wave. The decks' symbols are a
circle, a pyramid, a cube and a crystal, in three styles.
"""

from __future__ import annotations

import bitmaptools
from displayio import Bitmap


def load(name: str) -> tuple[Bitmap, int]:
    """One bitmap for them all, and the width of a picture."""
    with open(__file__[: __file__.rindex("art.")] + "pictures/" + name + ".txt", "rb") as file:
        drawing = file.read().strip()
    pictures, rows = drawing.split(), drawing.count(b"\n") + 1
    pixels = b"".join(pictures).replace(b".", b"\0").replace(b"#", b"\1")
    bitmap = Bitmap(len(pixels) // rows, rows, 2)
    bitmaptools.arrayblit(bitmap, pixels)
    return bitmap, len(pictures[0])
