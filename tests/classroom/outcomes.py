"""Reads a lesson's result from its console or screen, for a pretend Pico and an emulated one."""

import re
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[2]
LESSONS = ROOT / "lessons"
CARDS_SENT = [f"red {number}" for number in range(1, 11)]
CALL = "LIGRETTO STOP!"

_COLOURS = {
    "table": (0x20, 0x28, 0x40),
    "white": (255, 255, 255),
    "red": (0xE0, 0x20, 0x20),
    "yellow": (0xE0, 0xA0, 0),
    "green": (0x20, 0xA0, 0x20),
    "blue": (0, 0xA8, 0xC0),
}
FOUR_CARDS = [
    ("red", ".#. ##. .#. .#. ###"),
    ("yellow", "### ..# ..# ..# ..#"),
    ("green", "#.# #.# ### ..# ..#"),
    ("blue", ".#..### ##..#.# .#..#.# .#..#.# ###.###"),
]
BLANK_CARDS = [("white", "")] * 4


def file_of(number, name):
    [path] = LESSONS.glob(f"{number}-*/{name}.py")
    return path


def after(word, console):
    """The rest of each line that starts with this word."""
    return re.findall(rf"^{word} (.*)$", console, re.M)


def cards_in(png):
    """Each card's colour, and the white dots on it, row by row."""
    picture = Image.open(png).convert("RGB")
    assert picture.size == (240, 240)

    def colour(x, y):
        pixel = picture.getpixel((x, y))
        return min(_COLOURS, key=lambda n: sum(abs(a - b) for a, b in zip(_COLOURS[n], pixel)))

    cards = []
    for left, top in ((40, 12), (128, 12), (40, 128), (128, 128)):
        assert (colour(left - 1, top), colour(left, top)) == ("table", "white")
        ground = colour(left + 6, top + 6)
        face = [(x, y) for x in range(left + 4, left + 68) for y in range(top + 4, top + 96)]
        ink = [point for point in face if colour(*point) != ground]
        rows = []
        if ink:
            xs, ys = (range(min(axis), max(axis), 7) for axis in zip(*ink))
            rows = ["".join(".#"[colour(x, y) == "white"] for x in xs) for y in ys]
        cards.append((ground, " ".join(rows)))
    return cards
