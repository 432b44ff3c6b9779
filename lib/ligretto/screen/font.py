"""The firmware's 6 by 12 font, with the accented letters that the English firmware lacks."""

from __future__ import annotations

import terminalio
from fontio import Glyph

WIDTH = 6
HEIGHT = 12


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
        from ligretto.screen.accents import accented

        return accented(chr(code), self.get_glyph)


FONT = Font()
