"""Lesson 2: draw cards. On a Pico, lcd.py must be on the drive too."""

import time

import displayio
from lcd import display

TABLE, WHITE, RED, YELLOW, GREEN, BLUE = range(6)
palette = displayio.Palette(6)
palette[TABLE] = 0x202840
palette[WHITE] = 0xFFFFFF
palette[RED] = 0xE02020
palette[YELLOW] = 0xE0A000
palette[GREEN] = 0x20A020
palette[BLUE] = 0x00A8C0

DIGITS = {
    "0": ["###", "#.#", "#.#", "#.#", "###"],
    "1": [".#.", "##.", ".#.", ".#.", "###"],
    "2": ["###", "..#", "###", "#..", "###"],
    "3": ["###", "..#", ".##", "..#", "###"],
    "4": ["#.#", "#.#", "###", "..#", "..#"],
    "5": ["###", "#..", "###", "..#", "###"],
    "6": ["###", "#..", "###", "#.#", "###"],
    "7": ["###", "..#", "..#", "..#", "..#"],
    "8": ["###", "#.#", "###", "#.#", "###"],
    "9": ["###", "#.#", "###", "..#", "###"],
}
DOT = 7  # pixels across one # of a digit

picture = displayio.Bitmap(240, 240, len(palette))


def box(left, top, width, height, colour):
    for y in range(top, top + height):
        for x in range(left, left + width):
            picture[x, y] = colour


def digit(left, top, shape):
    for row in range(5):
        for column in range(3):
            if shape[row][column] == "#":
                box(left, top, DOT, DOT, WHITE)  # YOUR TURN: every dot lands in the same place


def card(left, top, colour, number):
    box(left, top, 72, 100, WHITE)
    # YOUR TURN: add the colour, and the number


card(40, 12, RED, 1)
card(128, 12, YELLOW, 7)
card(40, 128, GREEN, 4)
card(128, 128, BLUE, 10)

display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(picture, pixel_shader=palette))
display.refresh()
print("Ready")
while True:  # a Pico clears its screen when the program ends
    time.sleep(1)
