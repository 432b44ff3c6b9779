"""Real handhelds on a fake clock, played through their keys, for the pictures in the docs."""

from __future__ import annotations

import os
from collections.abc import Sequence
from random import Random

from ligretto_desktop.window.handheld import Handheld, Model

# isort: split
import pygame
from PIL import Image

from ligretto import keys
from ligretto.app import App
from ligretto.kit import Kit
from ligretto.play.screen import PlayScreen
from ligretto.settings import Settings
from ligretto_core.bot import View
from ligretto_core.match import PLAYING
from ligretto_desktop.links.local import Hub
from ligretto_desktop.window.case import Case
from ligretto_desktop.window.frame import BACKDROP
from ligretto_desktop.window.keyboard import key_sets

TICK_MS = 20
_NAMES = ("Ada", "Ben", "Cleo")
_PRESS_MS = 100
_STEPS_TO_SETTLE = 500
_GAP = 10


class Player:
    """A handheld, and a quick pair of thumbs."""

    def __init__(self, handheld: Handheld, app: App, rng: Random) -> None:
        self.handheld, self.app, self._rng = handheld, app, rng
        self._pressed_at = self._ready_at = 0

    def step(self, now: int) -> None:
        pad = self.handheld.keys
        if now >= self._pressed_at + _PRESS_MS:
            pad.release("thumb")
        if now >= self._ready_at and (key := self._next_key()):
            pad.press("thumb", key, now)
            self._pressed_at, self._ready_at = now, now + self._rng.randint(140, 260)
        for _ in range(_STEPS_TO_SETTLE):
            self.app.step(now)
            if self.app.settled:
                break

    def _next_key(self) -> str | None:
        table, play, names = self.app.table, self.app.scene, self.handheld.keys.names
        if not isinstance(play, PlayScreen) or table.match.phase != PLAYING:
            return None
        view = View(table.player.view, table.player.seat)
        wanted = next((source for source in view.sources if view.fits(source)), None)
        if wanted is None:
            return keys.B
        if keys.CARD_KEYS[wanted] in names:
            return keys.CARD_KEYS[wanted]
        if wanted == play.controls.cursor:
            return keys.A
        ahead = view.sources.index(wanted) - view.sources.index(play.controls.cursor)
        behind = ahead % len(view.sources) > len(view.sources) / 2
        return keys.LEFT if behind and keys.LEFT in names else keys.RIGHT


class Scene:
    def __init__(self, model: Model, players: int, seed: int) -> None:
        rng, hub = Random(seed), Hub()
        self.now = 0
        self.players = []
        for name, key_set in zip(_NAMES, key_sets(players)):
            handheld = Handheld(model, key_set)
            kit = Kit(
                handheld.display,
                handheld.keys,
                (("udp", lambda _: hub.join()),),
                colour=model.colour,
                lights=handheld.lights,
                serial=rng.randbytes(8),
            )
            app = App(kit, Settings(name=name, seats=players), entropy=rng.randbytes)
            self.players.append(Player(handheld, app, rng))

    @property
    def phase(self) -> int:
        return self.players[0].app.table.match.phase

    def run(self, ms: int) -> None:
        for _ in range(ms // TICK_MS):
            self.now += TICK_MS
            for player in self.players:
                player.step(self.now)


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
    table = scene.players[0].app.table
    while scene.phase != PLAYING or sum(map(table.match.round.in_centre, range(3))) < 24:
        if scene.phase > PLAYING + 1 or scene.now > 300_000:
            raise RuntimeError("this seed doesn't lead to a busy centre")
        scene.run(TICK_MS)
    zoom = 1 if model.width > 160 else 2
    picture = scene.players[0].handheld.display.picture()
    return picture.resize((model.width * zoom, model.height * zoom), Image.Resampling.NEAREST)
