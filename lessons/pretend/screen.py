"""Lesson 2: shows or saves what a pretend Pico has drawn."""

import pygame

from lessons.pretend.bench import Bench
from ligretto_desktop.display import VirtualDisplay
from ligretto_desktop.errors import UserError
from ligretto_desktop.window.frame import Panel, Window


class _Screen(Panel):
    size = (360, 360)

    def __init__(self, display: VirtualDisplay) -> None:
        self.picture = pygame.image.frombytes(display.rgb(), (display.width, display.height), "RGB")

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(pygame.transform.scale(self.picture, surface.get_size()), (0, 0))


def show(bench: Bench, file: str | None) -> None:
    [pico] = bench.plug_in("Pico")
    bench.run(60_000)
    if not (pico.display and pico.display.pixels_sent):
        raise UserError("Nothing was drawn. Does the program get as far as display.refresh()?")
    screen = _Screen(pico.display)
    if file:
        try:
            with open(file, "wb") as png:
                pygame.image.save(screen.picture, png, "png")
        except OSError as error:
            raise UserError(f"Can't save {file}: {error.strerror}.") from None
        print(f"The screen is saved as {file}.")
        return
    try:
        window = Window([screen], "Lesson 2")
    except UserError:
        raise UserError("Can't open a window. Add --picture card.png to save the screen.") from None
    print("Close the window to go on.")
    window.run(1 / 30)
