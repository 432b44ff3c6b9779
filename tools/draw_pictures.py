"""Makes docs/pictures/play.gif and lab.png from real play, with a seed and a fake clock.

Run it after changing how the game looks: python tools/draw_pictures.py [SEED]
"""

import sys
from pathlib import Path

import pygame
from PIL import Image

from ligretto_core.match import COUNTDOWN, SCORED
from ligretto_desktop.lab.bench import Bench
from ligretto_desktop.lab.controls import MANY_RACES
from ligretto_desktop.lab.panel import LabPanel
from ligretto_desktop.window.case import Case
from ligretto_desktop.window.frame import BACKDROP
from ligretto_desktop.window.handheld import Model
from tools.filming import Scene, as_image, photograph, start_pygame

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
_SEED = 1
_SEEDS_TRIED = 40
_FRAME_MS = 100
_ROUND_MAX_MS = 24_000
_SCORE_MS = 4000


def film_a_round(seed: int) -> list[Image.Image]:
    """From the countdown to the score. No frames if the round drags on, or nobody stops it."""
    scene = Scene(Model(), 2, seed)
    cases = [Case(handheld, at) for at, handheld in enumerate(scene.handhelds)]
    while scene.table.match.phase < COUNTDOWN:
        scene.run(_FRAME_MS)
    frames: list[Image.Image] = []
    while scene.table.match.phase < SCORED:
        if len(frames) * _FRAME_MS > _ROUND_MAX_MS:
            return []
        frames.append(photograph(cases))
        scene.run(_FRAME_MS)
    if scene.table.match.round.stopper() is None:
        return []
    for _ in range(_SCORE_MS // _FRAME_MS):
        frames.append(photograph(cases))
        scene.run(_FRAME_MS)
    return frames


def save_animation(frames: list[Image.Image], path: Path) -> None:
    # With one palette for all frames, each needs to store only the pixels that have changed.
    samples = frames[:: len(frames) // 12]
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for at, frame in enumerate(samples):
        sheet.paste(frame, (0, at * height))
    palette = sheet.quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=_FRAME_MS, loop=0, optimize=True)


def photograph_the_lab() -> Image.Image:
    """A hundred races under each rule, and then one caught while the referee is asking round."""
    bench = Bench(seed=1)
    for rule in bench.tallies:
        bench.rule = rule
        bench.stage(MANY_RACES)
        while bench.racing:
            bench.tick()
    bench.stage(1)
    bench.tick()
    while bench.lining_up:
        bench.tick()
    slow = bench.network.wires[-1]
    while bench.racing and not any(
        flight.line.meaning.kind == "claim" and bench.network.now - flight.leaves_at > 70
        for flight in slow.outward
    ):
        bench.tick()
    width, height = LabPanel.size
    surface = pygame.Surface((width + 24, height + 24))
    surface.fill(BACKDROP)
    LabPanel(bench).draw(surface.subsurface(12, 12, width, height))
    return as_image(surface)


def main(first_seed: int) -> None:
    start_pygame()
    PICTURES.mkdir(exist_ok=True)
    photograph_the_lab().save(PICTURES / "lab.png", optimize=True)
    for seed in range(first_seed, first_seed + _SEEDS_TRIED):
        if frames := film_a_round(seed):
            save_animation(frames, PICTURES / "play.gif")
            size = (PICTURES / "play.gif").stat().st_size
            print(f"play.gif: seed {seed}, {len(frames) * _FRAME_MS / 1000} s, {size // 1000} KB")
            return
    raise SystemExit("none of these seeds gives a short round: try a higher one")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else _SEED)
