"""Lesson 2: what a pretend Pico has drawn."""

from pathlib import Path

import pygame

from ligretto_desktop.errors import UserError
from ligretto_desktop.lessons.bench import Bench
from ligretto_desktop.lessons.pico import Pico
from ligretto_desktop.lessons.program import Program
from ligretto_desktop.lessons.terminal import Terminal

DRAWING_MS = 60_000  # a Pico takes several seconds over four cards


def on_screen(pico: Pico) -> pygame.Surface:
    display = pico.display
    return pygame.image.frombytes(display.rgb(), (display.width, display.height), "RGB")


def let_it_draw(bench: Bench) -> None:
    [pico] = bench.picos
    bench.run(DRAWING_MS, until=lambda: pico.ended)
    bench.end_lines()
    if not (pico.display and pico.display.pixels_sent):
        raise UserError("Nothing was drawn. Does the program get as far as display.refresh()?")


def save(program: Program, seed: int, file: str | None) -> None:
    if file and Path(file).suffix.lower() == ".py":
        raise UserError(f"--picture takes the file to write, such as card.png, not {file}")
    bench = Bench(seed, Terminal().show)
    [pico] = bench.plug_in(program)
    let_it_draw(bench)
    if not file:
        raise UserError("Can't open a window. Add --picture card.png to save the screen.")
    try:
        with open(file, "wb") as png:
            pygame.image.save(on_screen(pico), png, "png")
    except OSError as error:
        raise UserError(f"Can't save {file}: {error.strerror}.") from None
    print(f"The screen is saved as {file}.")
