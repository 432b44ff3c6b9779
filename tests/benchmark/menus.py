"""Steps and changes of page in the menus, timed as `latency` times a round."""

from tests.benchmark.latency import figure, tap
from tests.picos import wirings
from tests.picos.game import Game, drive
from tests.picos.rig import deploy

_LOADED_MS = 4000
# A page's name stands for the key that opens it, after a look at the last one. "-" goes back.
_TOUR = """
    down down Ladder up Times - - down left right down Settings down down down Self-test
    down down up - - down
"""
_TOURS = 5


def _tour(game, times):
    for word in _TOUR.split():
        turns = word == "-" or word[0].isupper()
        game.run(900 if turns else 0)
        key = "b" if word == "-" else "a" if turns else word
        times[turns].append(tap(game, 0, key, 400 if turns else 150)[0].last_change_ms)


def steps_and_pages(folder):
    for language in ("en", "fi"):
        times = ([], [])
        with Game(drive(folder / language, name="A", language=language)) as game:
            game.run(_LOADED_MS)
            for _ in range(_TOURS):
                _tour(game, times)
        yield f"A step in a menu ({language})", figure(times[0])
        yield f"A change of page ({language})", figure(times[1], "screen")


def one_bit(folder):
    kit = deploy(folder, "pico_ssd1306", name="A")
    with Game(kit, wirings=(wirings.PICO_SSD1306,)) as game:
        game.run(_LOADED_MS)
        steps = [tap(game, 0, key, 250)[0].last_change_ms for key in ["right", "left"] * 10]
        page = tap(game, 0, "a", 3000)[0].last_change_ms
        game.press(0, "a")
        game.wait_for("open")
        game.run(1000)
        flips = [tap(game, 0, "b")[0].first_change_ms for _ in range(40)]
    yield "On an OLED: a step in a menu", figure(steps)
    yield "On an OLED: Play, to the lobby", f"{page:.0f} ms"
    yield "On an OLED: a flip, alone with three bots", figure([ms for ms in flips if ms])
