"""Each command on a small and a large input, in turn with the latest release's."""

import os
import shutil
import subprocess
import sys
import time

from tests.release import LATEST, ROOT, released_files

RUNS = 3
_TEN_DRIVES = " ".join(f"{{new}}/{number}" for number in range(10))
COMMANDS = (
    "boards",
    "check {root}/boards/pico_ssd1306.py",
    "deploy {new} --board pico_lcd13",
    f"deploy {_TEN_DRIVES} --board pico_lcd13",
    "replay {records}/two-players-match.json",
    "replay {records}/twelve-players.json",
    "sim --players 2",
    "sim --players 8 --link espnow --faults harsh",
    "races --count 20",
    "races --count 1000",
    "tournament easy hard --rounds 20",
    "tournament {bots} --rounds 100",
    "lesson 1 {root}/lessons/1-button/solution.py --check",
    "lesson 6 {root}/lessons/6-lost/solution.py --check",
    "web --file {new}.html",
    "play",
)
# `ligretto play` up to its first picture, in either version.
_PLAY = """
import sys
from ligretto_desktop.cli import main
from ligretto_desktop.window.frame import Window
from ligretto.app import App

apps, begin, draw = [], App.__init__, Window.draw

def begin_and_note(app, *given, **named):
    begin(app, *given, **named)
    apps.append(app)

def draw_and_leave(window):
    draw(window)
    for app in apps:
        if not (app if hasattr(app, "surface") else app.handheld).surface.fresh:
            sys.exit()

App.__init__, Window.draw = begin_and_note, draw_and_leave
main(["play"])
"""
_ONLY_THE_RELEASE_NEEDS = "chardet==7.8.0"


def beside_the_release(folder):
    """The least of a few runs, since the first fills caches and the computer has other work."""
    release, bots = folder / "release", folder / "bots"
    for name, data in released_files(LATEST).items():
        (release / name).parent.mkdir(parents=True, exist_ok=True)
        (release / name).write_bytes(data)
    pip = [sys.executable, "-P", "-m", "pip", "install", "--no-deps", "--target", release]
    subprocess.run([*pip, _ONLY_THE_RELEASE_NEEDS], check=True, capture_output=True)
    bots.mkdir()
    for desk in range(12):
        shutil.copy(ROOT / "examples/keen.py", bots / f"desk{desk}.py")
    for number, command in enumerate(COMMANDS):
        times = {release: [], ROOT: []}
        for run in range(RUNS):
            for root, seconds in times.items():
                places = {"root": root, "bots": bots, "records": ROOT / "tests/records/examples"}
                places["new"] = folder / f"{root.name}-{number}-{run}"
                words = [word.format(**places) for word in command.split()]
                words = ["-c", _PLAY] if command == "play" else ["-m", "ligretto_desktop", *words]
                seconds.append(_seconds(root, words, folder))
        then, now = map(min, times.values())
        name = command.replace(_TEN_DRIVES, "{ten drives}")
        yield name.replace("{root}/", ""), f"{now:.2f} s, and {then:.2f} s at {LATEST}"


def _seconds(root, words, folder):
    environ = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environ["PYTHONPATH"] = os.pathsep.join((str(root), str(root / "lib")))
    environ["LIGRETTO_DATA_DIR"] = str(folder / f"data-{root.name}")
    environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or the time would be that of compiling
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-P", *words], cwd=folder, env=environ, check=True, capture_output=True
    )
    return time.perf_counter() - began
