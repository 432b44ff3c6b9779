"""How soon the game starts, and whether it does in a small heap."""

from tests.picos.game import Game, drive
from tests.picos.rig import saved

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
    cases = (
        ("no settings", {"log": None}, 1),
        ("a setting", {}, 1),
        ("Finnish", {"language": "fi"}, 1),
        ("a name to ask", {}, 0),
    )
    for name, settings, greeted in cases:
        folder_ = preceded(drive(folder / name, **settings), STARTING_GUN)
        with Game(folder_, memory=saved(greeted=greeted)) as game:
            game.run_until(lambda: "begun" in game.console(0), 5000, 5)
            began = game.ms
            game.run_until(lambda: game.picture(0).getbbox(), 3000, 20)
            lit = game.ms - began
            whole = lit + game.run(2000)[0].last_change_ms
            answer = game.press(0, "down", after_ms=1000)[0].first_change_ms
        yield (
            f"code.py to the title, with {name}",
            f"{lit:.0f} ms to the logo, {whole:.0f} to all of it, and {answer:.0f} to answer",
        )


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
