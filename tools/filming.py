"""Real handhelds on a fake clock, played through their keys, for the pictures in the docs."""

import os
from collections.abc import Sequence

import pygame
from PIL import Image

from ligretto_core.match import PLAYING
from ligretto_desktop.lab import judging
from ligretto_desktop.lab.bench import TICK_MS, Bench
from ligretto_desktop.lab.network import SHORT_WIRE_MS
from ligretto_desktop.sim.people.glance import glance_at
from ligretto_desktop.sim.people.person import next_key
from ligretto_desktop.window.case import Case
from ligretto_desktop.window.frame import BACKDROP
from ligretto_desktop.window.handheld import Model

_PRESS_MS = 100
_GAP = 10


class Scene(Bench):
    """The lab's handhelds on short wires, each with a quick pair of thumbs."""

    def __init__(self, model: Model, players: int, seed: int) -> None:
        super().__init__(players, players, seed, model)
        self.rule, self.network.wires[-1].delay_ms = judging.REACTION, SHORT_WIRE_MS
        self.table = self.apps[0].table
        self._lifts_at = [0] * players
        self._ready_at = [0] * players

    def run(self, ms: int) -> None:
        for _ in range(ms // TICK_MS):
            self.tick()
            for at, handheld in enumerate(self.handhelds):
                if self.now >= self._lifts_at[at]:
                    handheld.keys.release("thumb")
                if self.now >= self._ready_at[at] and self.table.match.phase == PLAYING:
                    key = next_key(glance_at(self.apps[at]), handheld.keys.names)
                    handheld.keys.press("thumb", key, self.now)
                    self._lifts_at[at] = self.now + _PRESS_MS
                    self._ready_at[at] = self.now + self._rng.randint(140, 260)


def start_pygame() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_mode((1, 1))


def as_image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def photograph(cases: Sequence[Case]) -> Image.Image:
    """Handhelds side by side, as the window shows them."""
    width, height = cases[0].size
    surface = pygame.Surface((len(cases) * (width + _GAP) + _GAP, height + 2 * _GAP))
    surface.fill(BACKDROP)
    for at, case in enumerate(cases):
        case.draw(surface.subsurface(_GAP + at * (width + _GAP), _GAP, width, height))
    return as_image(surface)


def screenshot(kit_name: str) -> Image.Image:
    """That kit's screen in the middle of a round of three, in whole pixels."""
    model = Model.named(kit_name)
    scene = Scene(model, 3, seed=1)
    table = scene.table
    while table.match.phase != PLAYING or sum(map(table.match.round.in_centre, range(3))) < 24:
        if table.match.phase > PLAYING + 1 or scene.now > 300_000:
            raise RuntimeError("this seed doesn't lead to a busy centre")
        scene.run(20)
    zoom = 1 if model.width > 160 else 2
    picture = scene.handhelds[0].display.picture()
    return picture.resize((model.width * zoom, model.height * zoom), Image.Resampling.NEAREST)
