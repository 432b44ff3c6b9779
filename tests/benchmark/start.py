"""How soon the game starts, and whether it does in a small heap."""

from tests.picos.game import Game, drive
from tests.picos.rig import saved

FULL_SCREEN = 240 * 240
SMALL_HEAP = 120_000
# The board adds to its heap in pieces, so the ballast comes in pieces too.
BALLAST = f"""import gc
ballast = None
while gc.mem_free() > {SMALL_HEAP}:
    ballast = (ballast, bytearray(200))
"""
# It waits for USB first, or the word would be lost.
STARTING_GUN = "import time\ntime.sleep(1)\nprint('begun')\n"


def preceded(folder, lines):
    (folder / "code.py").write_text(lines + (folder / "code.py").read_text())
    return folder


def title(folder):
    for name, settings in (("no settings", {"log": None}), ("a setting", {"name": "A"})):
        with Game(preceded(drive(folder / name, **settings), STARTING_GUN)) as game:
            game.run_until(lambda: "begun" in game.console(0), 5000, 5)
            began, pixels = game.ms, 0
            while pixels < FULL_SCREEN:
                pixels += game.run(10)[0].pixels
            shown = game.ms - began
            answer = game.press(0, "down", after_ms=1500)[0].first_change_ms
        yield f"code.py to the title, with {name}", f"{shown:.0f} ms, and {answer:.0f} to answer"


def small_heap(folder):
    preceded(drive(folder, name="A", bots=2, bot_level="expert", autoplay="expert"), BALLAST)
    with Game(folder, folder, memory=saved(stack_size=3)) as game:
        game.run(8000)
        for chip in game.chips:
            game.press(chip, "a", after_ms=3000)  # play
        for key in ["down"] * 3 + ["a", "a", "a", "b"] + ["up"] * 3:  # a limit of three rounds
            game.press(0, key, after_ms=1000)
        for chip in game.chips:
            game.press(chip, "a")  # start
        for rounds in (1, 2, 3):
            game.wait_for("open", rounds, 20_000)
            game.wait_for("score", rounds, 90_000)
        game.run_until(lambda: game.log(0, "open")[-1]["round"] == 1, 20_000)
    yield f"With {SMALL_HEAP} B free: two boards, lobby, a match, a rematch", "played"
