"""Makes accented letters by putting marks on the firmware's plain ones."""

from __future__ import annotations

from bitmaptools import blit
from displayio import Bitmap
from fontio import Glyph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# For each mark: the letters that wear it, the same letters bare, and its pixels, 6 to a row.
_MARKS = (
    ("äëïöüÄËÏÖÜ", "aeiouAEIOU", (1, 3)),
    ("åÅ", "aA", (2,)),
    ("áéíóúÁÉÍÓÚ", "aeiouAEIOU", (3, 8)),
    ("àèìòùÀÈÌÒÙ", "aeiouAEIOU", (1, 8)),
    ("âêîôûÂÊÎÔÛ", "aeiouAEIOU", (2, 7, 9)),
    ("ãñõÃÑÕ", "anoANO", (1, 2, 3)),
)


def accented(letter: str, plain: Callable[[int], Glyph]) -> Glyph:
    """The letter's glyph, or a question mark's."""
    for marked, bare, pixels in _MARKS:
        if letter in marked:
            return _with_mark(plain(ord(bare[marked.index(letter)])), letter < "à", pixels)
    return plain(ord("?"))


def _with_mark(plain: Glyph, capital: bool, pixels: tuple[int, ...]) -> Glyph:
    width, height = plain.width, plain.height
    bitmap = Bitmap(width, height, 2)
    left = plain.tile_index * width
    blit(bitmap, plain.bitmap, 0, 0, x1=left, x2=left + width)
    if capital:  # it loses two of its middle rows to make room
        blit(bitmap, bitmap, 0, 4, y1=2, y2=4)
    for at in range(4 * width):
        bitmap[at] = int(at - 2 * width in pixels)
    return Glyph(bitmap, 0, width, height, 0, 0, width, 0)
