"""How soon the game starts."""

from tests.picos.game import Game, drive
from tests.picos.rig import saved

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
            whole = lit + (game.run(2000)[0].last_change_ms or 0)
            answer = game.press(0, "down", after_ms=1000)[0].first_change_ms
        yield (
            f"code.py to the title, with {name}",
            f"{whole:.0f} ms, and {answer:.0f} more to answer a key",
        )
