"""A picture that is being drawn. It is drawn large and then shrunk, which smooths its edges."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from ligretto.screen.palette import RGB

Box = tuple[float, float, float, float]  # left, top, width, height
Outline = Sequence[tuple[float, float]]  # within a square of side 1
_HERE = Path(__file__).parent
_FINE = 4


def rgb(colour: int) -> tuple[int, int, int]:
    return RGB[colour] >> 16, RGB[colour] >> 8 & 255, RGB[colour] & 255


@cache
def nunito(size: float) -> ImageFont.FreeTypeFont:
    path = _HERE / "fonts" / "Nunito-ExtraBold.ttf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def pixel_font() -> ImageFont.FreeTypeFont:
    path = _HERE / "fonts" / "fixed-6x9.pcf"
    return ImageFont.truetype(path, 9, layout_engine=ImageFont.Layout.BASIC)


@cache
def pixels(name: str) -> list[Image.Image]:
    """A file in pixels/ draws some pictures side by side, in "#"."""
    rows = [line.split() for line in (_HERE / "pixels" / f"{name}.txt").read_text().splitlines()]
    masks = []
    for drawing in zip(*rows):
        levels = bytes(255 * (mark == "#") for mark in "".join(drawing))
        masks.append(Image.frombytes("L", (len(drawing[0]), len(drawing)), levels))
    return masks


class Picture:
    def __init__(self, width: int, height: int, paper: int) -> None:
        self.size = self.width, self.height = width, height
        self.colours = {paper}
        self._fine = Image.new("RGB", (width * _FINE, height * _FINE), rgb(paper))
        self._draw = ImageDraw.Draw(self._fine)

    def image(self) -> Image.Image:
        return self._fine.reduce(_FINE)

    def box(self, colour: int, box: Box, radius: float = 0) -> Picture:
        left, top, width, height = (round(_FINE * each) for each in box)
        corners = (left, top, left + width - 1, top + height - 1)
        self._draw.rounded_rectangle(corners, _FINE * radius, self._ink(colour))
        return self

    def shape(self, colour: int, outlines: Sequence[Outline], box: Box) -> Picture:
        left, top, width, height = (_FINE * each for each in box)
        for outline in outlines:
            points = [(left + x * width - 0.5, top + y * height - 0.5) for x, y in outline]
            self._draw.polygon(points, self._ink(colour))
        return self

    def stamp(self, colour: int, mask: Image.Image, x: int, y: int) -> Picture:
        fine = mask.resize((mask.width * _FINE, mask.height * _FINE), Image.Resampling.NEAREST)
        self._fine.paste(self._ink(colour), (x * _FINE, y * _FINE), fine)
        return self

    def lettering(self, colour: int, text: str, box: Box) -> Picture:
        """As high as the box, in its middle, and squeezed if it would be wider."""
        font = nunito(200)
        mask = Image.new("L", (200 * len(text) + 40, 260))
        ImageDraw.Draw(mask).text((20, 0), text, 255, font, stroke_width=3)
        mask = mask.crop(mask.getbbox())
        left, top, room, height = (round(_FINE * each) for each in box)
        width = min(room, mask.width * height // mask.height)
        place = (left + (room - width) // 2, top)
        self._fine.paste(self._ink(colour), place, mask.resize((width, height)))
        return self

    def part(self, left: int, top: int, width: int, height: int) -> Picture:
        part = Picture(width, height, min(self.colours))
        part.colours = set(self.colours)
        part._fine.paste(self._fine, (-left * _FINE, -top * _FINE))
        return part

    def _ink(self, colour: int) -> tuple[int, int, int]:
        self.colours.add(colour)
        return rgb(colour)
