"""As much of displayio as the game uses. Nothing is drawn, and drawing allocates nothing."""


class Bitmap:
    def __init__(self, width, height, values):
        self.width, self.height = width, height
        self._weight = bytearray(width * height // (8 if values <= 2 else 2))

    def fill(self, value):
        pass

    def __getitem__(self, at):
        return 1


class Group(list):
    def __init__(self, scale):
        super().__init__()


class TileGrid:
    def __init__(self, bitmap, pixel_shader):
        self.bitmap = bitmap


def Palette(size):  # noqa: N802
    return [0] * size
