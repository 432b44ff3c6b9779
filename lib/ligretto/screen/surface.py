"""What every screen is drawn on. It can put a picture, fill a rectangle and write text.

Pictures and letters were drawn beforehand, and go from the art file to the screen as they are.
Their pixels are stored column by column, so a line of text is its letters one after another.
"""

from __future__ import annotations

from array import array

from ligretto.screen.art import CORNERS, GROUND, SHEETS, SPACING, TEXT

TYPE_CHECKING = False

_BUFFER_PIXELS = 1250  # are gathered before they are sent, which is enough for the largest card


class Surface:
    quick = False  # whether a card takes no longer to show than a packet does to read

    def __init__(self, art: str, width: int, height: int, pixel_bytes: int) -> None:
        self.width, self.height = width, height
        self.fresh = True  # a new screen is being painted, and isn't whole yet
        self._file = open(art, "rb")  # noqa: SIM115 - it is read for as long as the game runs
        self._starts = array("I", bytes(4 * SHEETS))
        self._file.readinto(self._starts)
        self.widths, self.heights = self._file.read(SHEETS), self._file.read(SHEETS)
        self.edge, self.gap = self.widths[SPACING], self.heights[SPACING]
        self.radius, self.text_height = self.widths[CORNERS], self.heights[TEXT]
        self._pixel_bytes = pixel_bytes
        self._buffer = memoryview(bytearray(_BUFFER_PIXELS * pixel_bytes))
        self._font, self._columns = -1, array("H", bytes(2 * 257))  # where each letter begins
        self._filled = -1  # the colour that the buffer is full of, if any

    if TYPE_CHECKING:  # each back end has its own

        def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None: ...
        def _send(self, x: int, y: int, width: int, height: int, pixels: memoryview) -> None: ...

    def clear(self) -> None:
        """Begin a new screen."""
        self.fresh = True
        self.fill(0, 0, self.width, self.height, GROUND)

    def show(self) -> None:
        """What has been painted is on the screen when this returns."""
        self.fresh = False

    def put(self, sheet: int, index: int, x: int, y: int) -> None:
        width, height = self.widths[sheet], self.heights[sheet]
        buffer, file, column_bytes = self._buffer, self._file, height * self._pixel_bytes
        file.seek(self._starts[sheet] + index * width * column_bytes)
        self._filled, most = -1, len(buffer) // column_bytes
        while width:
            columns = width if width < most else most
            pixels = buffer[: columns * column_bytes]
            file.readinto(pixels)
            self._send(x, y, columns, height, pixels)
            x += columns
            width -= columns

    def repeat(self, sheet: int, index: int, xs: range, y: int) -> None:
        """Copies of a picture that is no larger than a card. It is read only once."""
        self.put(sheet, index, xs[0], y)
        width, height = self.widths[sheet], self.heights[sheet]
        pixels = self._buffer[: width * height * self._pixel_bytes]
        for x in xs[1:]:
            self._send(x, y, width, height, pixels)

    def read(self, sheet: int, index: int, size: int) -> bytes:
        self._file.seek(self._starts[sheet] + index * size)
        return self._file.read(size)

    def measure(self, text: str, font: int = TEXT) -> int:
        starts, width = self._letters_of(font), 0
        for code in _codes(text):
            width += starts[code + 1] - starts[code]
        return width

    def has(self, text: str, font: int) -> bool:
        starts = self._letters_of(font)
        return 0 not in [starts[code + 1] - starts[code] for code in _codes(text)]

    def write(self, text: str, x: int, y: int, font: int = TEXT, right: int = 0) -> int:
        """Letters that would pass `right` are left out. Returns where the text ends."""
        starts, height = self._letters_of(font), self.heights[font]
        column_bytes, buffer = height * self._pixel_bytes, self._buffer
        seek, read, most = self._file.seek, self._file.readinto, len(buffer) // column_bytes
        first, room = self._starts[font] + 2 * len(starts), (right or self.width) - x
        self._filled, held = -1, 0  # columns in the buffer
        for code in _codes(text):
            start = starts[code]
            end = held + starts[code + 1] - start
            if end > room:
                break
            if end > most:
                self._send(x, y, held, height, buffer[: held * column_bytes])
                x, room, end, held = x + held, room - held, end - held, 0
            seek(first + start * column_bytes)
            read(buffer[held * column_bytes : end * column_bytes])
            held = end
        if held:
            self._send(x, y, held, height, buffer[: held * column_bytes])
        return x + held

    def _letters_of(self, font: int) -> array[int]:
        if font != self._font:
            self._font = font
            self._file.seek(self._starts[font])
            self._file.readinto(self._columns)
        return self._columns


def _codes(text: str) -> bytes | bytearray:
    """The text in Latin-1. A board can only encode in UTF-8, which is the same for ASCII."""
    codes = text.encode()
    if len(codes) == len(text):
        return codes
    # Going through the letters themselves would make a board keep each one for ever, as a name.
    # In UTF-8, ¡ to ¿ are C2 and their own code, and À to ÿ are C3 and their code less 64.
    latin, at = bytearray(codes.replace(b"\xc2", b"")), -1
    while (at := latin.find(b"\xc3", at + 1)) >= 0:
        latin[at : at + 1] = b""
        latin[at] += 64
    return latin
