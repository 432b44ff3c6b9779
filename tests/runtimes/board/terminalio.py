from displayio import Bitmap
from fontio import Glyph


class _Font:
    bitmap = Bitmap(6, 12, 2)

    def get_glyph(self, code):
        return Glyph(self.bitmap, 0, 6, 12, 0, 0, 6, 0)


FONT = _Font()
