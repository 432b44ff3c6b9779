"""Makes accented letters by putting marks on the firmware's plain ones."""

from __future__ import annotations

from bitmaptools import blit
from displayio import Bitmap
from fontio import Glyph

from ligretto.font import FONT, HEIGHT, WIDTH

# For each mark: the letters that wear it, the same letters bare, and its pixels, 6 to a row.
_MARKS = (
    ("äëïöüÄËÏÖÜ", "aeiouAEIOU", (1, 3)),
    ("åÅ", "aA", (2,)),
    ("áéíóúÁÉÍÓÚ", "aeiouAEIOU", (3, 8)),
    ("àèìòùÀÈÌÒÙ", "aeiouAEIOU", (1, 8)),
    ("âêîôûÂÊÎÔÛ", "aeiouAEIOU", (2, 7, 9)),
    ("ãñõÃÑÕ", "anoANO", (1, 2, 3)),
)


def accented(letter: str) -> Glyph:
    """The letter's glyph, or a question mark's."""
    for marked, bare, pixels in _MARKS:
        if letter in marked:
            return _with_mark(bare[marked.index(letter)], pixels)
    return FONT.get_glyph(ord("?"))


def _with_mark(letter: str, pixels: tuple[int, ...]) -> Glyph:
    bitmap = Bitmap(WIDTH, HEIGHT, 2)
    plain = FONT.get_glyph(ord(letter))
    left = plain.tile_index * WIDTH
    blit(bitmap, plain.bitmap, 0, 0, x1=left, x2=left + WIDTH)
    if letter < "a":  # a capital loses two of its middle rows to make room
        blit(bitmap, bitmap, 0, 4, y1=2, y2=4)
    for at in range(4 * WIDTH):
        bitmap[at] = int(at - 2 * WIDTH in pixels)
    return Glyph(bitmap, 0, WIDTH, HEIGHT, 0, 0, WIDTH, 0)
