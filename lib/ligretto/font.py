"""The firmware's 6 by 12 font, with the accented letters that the English firmware lacks."""

from __future__ import annotations

import terminalio
from bitmaptools import blit
from displayio import Bitmap
from fontio import Glyph

WIDTH = 6
HEIGHT = 12

# For each mark: the letters that wear it, the same letters bare, and its pixels, 6 to a row.
_MARKS = (
    ("äëïöüÄËÏÖÜ", "aeiouAEIOU", (1, 3)),
    ("åÅ", "aA", (2,)),
    ("áéíóúÁÉÍÓÚ", "aeiouAEIOU", (3, 8)),
    ("àèìòùÀÈÌÒÙ", "aeiouAEIOU", (1, 8)),
    ("âêîôûÂÊÎÔÛ", "aeiouAEIOU", (2, 7, 9)),
    ("ãñõÃÑÕ", "anoANO", (1, 2, 3)),
)


class Font:
    """Draws the same on a board and through Blinka, whose glyphs hang differently."""

    ascent = HEIGHT
    descent = 0

    def get_bounding_box(self) -> tuple[int, int]:
        return WIDTH, HEIGHT

    def get_glyph(self, code: int) -> Glyph:
        if 32 <= code < 127:
            plain = terminalio.FONT.get_glyph(code)
            return Glyph(plain.bitmap, plain.tile_index, WIDTH, HEIGHT, 0, 0, WIDTH, 0)
        for marked, bare, pixels in _MARKS:
            if chr(code) in marked:
                return self._with_mark(bare[marked.index(chr(code))], pixels)
        return self.get_glyph(ord("?"))

    def paint(self, bitmap: Bitmap, letter: str, x: int, y: int, top: int, bottom: int) -> None:
        """Cut some rows of a letter out of the colour that is there."""
        glyph = self.get_glyph(ord(letter))
        left = glyph.tile_index * WIDTH
        right = left + WIDTH
        blit(bitmap, glyph.bitmap, x, y, x1=left, y1=top, x2=right, y2=bottom, skip_source_index=1)

    def _with_mark(self, letter: str, pixels: tuple[int, ...]) -> Glyph:
        bitmap = Bitmap(WIDTH, HEIGHT, 2)
        bitmap.fill(1)
        self.paint(bitmap, letter, 0, 0, 0, HEIGHT)
        if letter < "a":  # a capital loses two of its middle rows to make room
            blit(bitmap, bitmap, 0, 4, y1=2, y2=4)
        for at in range(4 * WIDTH):
            bitmap[at] = int(at - 2 * WIDTH in pixels)
        return Glyph(bitmap, 0, WIDTH, HEIGHT, 0, 0, WIDTH, 0)


FONT = Font()
