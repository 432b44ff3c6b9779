"""An art file, as `ligretto.screen.surface` reads it.

It begins with where each sheet starts (4 bytes, little-endian), then each sheet's width and each
one's height (a byte). A sheet's pictures follow one another, column by column. A figure is as many
rectangles as its sheet's width: left + 128, top + 128, width and height. A font begins with the
column at which each of Latin-1's 256 codes starts, and the end of the last (2 bytes each).
"""

import struct
from collections.abc import Callable
from functools import cache
from itertools import accumulate

from PIL import Image

from ligretto.screen import art
from tools.art import cards, figures, furniture, lettering
from tools.art.looks import Look
from tools.art.pen import Picture, rgb

Encode = Callable[[Picture], bytes]
Colour = tuple[int, ...]


def _by_column(picture: Picture) -> list[Colour]:
    levels = picture.image().transpose(Image.Transpose.TRANSPOSE).tobytes()
    return [tuple(levels[at : at + 3]) for at in range(0, len(levels), 3)]


def as_rgb565(picture: Picture) -> bytes:
    words = [r >> 3 << 11 | g >> 2 << 5 | b >> 3 for r, g, b in _by_column(picture)]
    return struct.pack(f">{len(words)}H", *words)


def as_colour_numbers(picture: Picture) -> bytes:
    """A picture keeps to its own colours, but the greys may soften a pale edge."""
    greys = {art.FAINT, art.MUTED} if picture.colours & {art.WHITE, art.MUTED} else set()
    colours = tuple(sorted(picture.colours | (greys if len(picture.colours) == 2 else set())))
    return bytes(_nearest(pixel, colours) for pixel in _by_column(picture))


def as_lit_or_dark(picture: Picture) -> bytes:
    """1 or 0 for each pixel, with each column from the bottom up."""
    lit, height = [number > art.PLATE for number in as_colour_numbers(picture)], picture.size[1]
    return b"".join(bytes(lit[at : at + height][::-1]) for at in range(0, len(lit), height))


@cache
def _nearest(pixel: Colour, colours: tuple[int, ...]) -> int:
    return min(colours, key=lambda each: sum((a - b) ** 2 for a, b in zip(pixel, rgb(each))))


def pack(look: Look, encode: Encode) -> bytes:
    sheets = {art.SPACING: (look.edge, look.gap, b"")}
    for sheet, pictures in (cards.sheets(look) | furniture.sheets(look)).items():
        width, height = pictures[0].size if pictures else (0, 0)
        sheets[sheet] = (width, height, b"".join(map(encode, pictures)))
    for sheet, drawn in figures.sheets(look).items():
        most = max(map(len, drawn))
        boxes = [[(x + 128, y + 128, *size) for x, y, *size in figure] for figure in drawn]
        packed = (b"".join(map(bytes, figure)).ljust(4 * most, b"\0") for figure in boxes)
        height = look.stage[1] if sheet == art.RAYS else look.medal
        sheets[sheet] = (most, height, b"".join(packed))
    for sheet, font in lettering.sheets(look).items():
        widths = [font[chr(code)].width if chr(code) in font else 0 for code in range(256)]
        starts = struct.pack("<257H", 0, *accumulate(widths))
        letters = [font[letter] for letter in sorted(font)]
        sheets[sheet] = (0, letters[0].height, starts + b"".join(map(encode, letters)))
    widths_, heights, contents = zip(*(sheets[sheet] for sheet in range(art.SHEETS)))
    places = list(accumulate(map(len, contents), initial=6 * art.SHEETS))[:-1]
    return struct.pack(f"<{art.SHEETS}I", *places) + bytes(widths_ + heights) + b"".join(contents)
