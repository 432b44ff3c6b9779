"""An SSD1306 that is written to directly shows what displayio would.

tests/picos/test_oled.py checks that on the real firmware's bitmaps.
"""

from itertools import product
from random import Random

import pytest

from ligretto_desktop.kits.display import VirtualDisplay

# isort: split
from ligretto.screen import art, oled
from ligretto.screen.opening import open_surface
from tests.handheld import gallery, harness


class BoardBitmap(bytearray):
    """One bit a pixel and 64 to a row, with the leftmost in the highest bit."""

    def __init__(self, width, height, _values):
        super().__init__(width * height // 8)

    def fill(self, value):
        self[:] = bytes([255 * value]) * len(self)

    def blit(self, values, x1, y1, x2, y2):
        assert 0 <= x1 <= x2 <= 64 and 0 <= y1 <= y2 <= 128
        for (y, x), value in zip(product(range(y1, y2), range(x1, x2)), values, strict=True):
            at, bit = 8 * y + x // 8, 0x80 >> x % 8
            self[at] = self[at] & ~bit | bit * (value & 1)

    def fill_region(self, x1, y1, x2, y2, value):
        self.blit([value] * (x2 - x1) * (y2 - y1), x1, y1, x2, y2)


class Ssd1306(VirtualDisplay):
    """It is its own pair of wires."""

    def __init__(self):
        super().__init__(128, 64, False)
        self.direct_i2c, self.locked, self.trouble = (self, 0x3D), False, None

    def try_lock(self):
        self.locked = True

    def unlock(self):
        self.locked = False

    def writeto(self, address, buffer, *, end):
        assert self.locked and address == 0x3D
        if self.trouble:
            raise self.trouble
        kind, *rest = buffer[:end]
        if kind == 0x40:
            self._panel._write(bytes(rest))
        else:
            assert (kind, *rest[::3]) == (0, 0x21, 0x22)
            self._panel._columns, self._panel._rows = rest[1:3], rest[4:6]


@pytest.fixture(autouse=True)
def _board_bitmaps(monkeypatch):
    monkeypatch.setattr(oled, "Bitmap", BoardBitmap)
    monkeypatch.setattr(oled, "arrayblit", BoardBitmap.blit)
    monkeypatch.setattr(oled, "fill_region", BoardBitmap.fill_region)


def shown_on(display):
    surface = open_surface(display, False, None)
    surface.show()
    return surface


def test_the_menus_and_a_match_look_the_same(monkeypatch):
    def pictures():
        return {caption: us.kit.display.rgb() for caption, us in gallery.screens("128x64", "fi", 2)}

    def display_for(width, height, colour):
        return VirtualDisplay(width, height) if colour else Ssd1306()

    expected = pictures()
    monkeypatch.setattr(harness, "VirtualDisplay", display_for)
    assert [caption for caption, rgb in pictures().items() if rgb != expected[caption]] == []


def test_any_strokes_look_the_same_even_over_the_edge():
    displays = direct, usual = Ssd1306(), VirtualDisplay(128, 64, False)
    surfaces, pick = [shown_on(display) for display in displays], Random(1).randrange
    for _ in range(1000):
        x, y = pick(-4, 130), pick(-4, 66)
        strokes = [
            ("fill", x, y, pick(-1, 40), pick(-1, 30), pick(4)),
            ("put", art.CELL_CARDS, pick(40), x, y),
            ("write", "Åke 10", x, y),
            ("show",),
        ]
        name, *arguments = (strokes * 8 + [("clear",)])[pick(33)]
        for surface in surfaces:
            getattr(surface, name)(*arguments)
        assert direct.rgb() == usual.rgb()


def test_only_the_bytes_around_a_change_are_sent():
    display = Ssd1306()
    surface, before = shown_on(display), display.pixels_sent
    surface.fill(20, 14, 5, 10, art.WHITE)
    surface.show()
    surface.show()
    assert display.pixels_sent - before == 5 * 16


def test_a_loose_wire_is_no_crash_and_ctrl_c_leaves_the_wires_to_the_console():
    display = Ssd1306()
    display.trouble = OSError(19)
    shown_on(display)
    display.trouble = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        shown_on(display)
    assert not display.locked


def test_a_turned_screen_goes_through_displayio():
    display = Ssd1306()
    display.rotation, display.trouble = 180, AssertionError("written to directly")
    surface = shown_on(display)
    surface.fill(0, 0, 1, 1, art.WHITE)
    surface.show()
    assert display.rgb()[-3:] == b"\xff\xff\xff"
