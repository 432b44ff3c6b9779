"""Every limit on a press. A press over its limit is marked."""

from concurrent.futures import ProcessPoolExecutor

from ligretto_core.match import PLAYING
from tests.benchmark import latency, menus, start
from tests.benchmark.evening import ballast
from tests.benchmark.inside import probed
from tests.benchmark.latency import floors_ms, p95
from tests.picos.game import Game, drive

_TABLES = {
    "English": {},
    "Finnish, twelve seats": {"language": "fi", "bots": 10, "bot_level": "novice"},
}


def every_limit(folder):
    """Time is the chips' own, so the parts can run side by side."""
    with ProcessPoolExecutor() as pool:
        floors = pool.submit(floors_ms)
        runs = [
            pool.submit(part, folder / name / part.__name__, name)
            for name in _TABLES
            for part in (_presses_in_a_round, _presses_in_the_menus)
        ]
        runs += [pool.submit(part, folder / part.__name__) for part in (_longest_pass, _small_heap)]
        oled = pool.submit(_one_bit, folder / "oled")
        for floor, ms in floors.result().items():
            yield f"Floor, p95: {floor}", f"{ms:6.1f} ms"
        for measure, ms, floor, limit in (row for run in runs for row in run.result()):
            ratio = ms / floors.result()[floor]
            verdict = "OVER" if ratio > limit else "within"
            yield measure, f"{ms:6.1f} ms, {ratio:5.2f} x {floor}: {verdict} {limit}"
        yield from oled.result()


# Each of these gives rows of a measure, its milliseconds, its floor and its limit.


def _presses_in_a_round(folder, name):
    presses = latency.time_a_round(folder, 60, **_TABLES[name])
    return [
        (f"{measure}, p95 ({name})", p95(presses[measure]), floor, limit)
        for measure, floor, limit in latency.LIMITS
    ]


def _presses_in_the_menus(folder, name):
    title, _ = start.to_the_title(folder / "title", **_TABLES[name])
    steps, pages = menus.walk(drive(folder / "menus", name="A", **_TABLES[name]))
    return [
        (f"code.py to the title ({name})", title, "screen", 24),
        (f"A step in a menu, p95 ({name})", p95(steps), "card", 5),
        (f"A page or a scroll, p95 ({name})", p95(pages["turned"]), "screen", 4),
        *((f"To {page} ({name})", max(pages[page]), "screen", 8) for page in menus.LOADED),
    ]


def _small_heap(folder):
    _, pages = menus.walk(start.preceded(drive(folder, name="A"), ballast()), tours=1)
    return [("The worst page with 120 KB free", max(map(max, pages.values())), "screen", 16)]


def _longest_pass(folder):
    """Three boards and their bots play. The referee is cut, and comes back for a snapshot."""
    busy = probed(drive(folder, seats=6, bots=1, autoplay="easy"), "loop.py")
    with Game(busy, busy, busy) as game:
        game.wait_for("loop", 3)
        referee = game.referee()
        game.off(referee)
        game.run(3000)
        game.on(referee)
        game.wait_for("loop", len(game.log(referee, "loop")) + 2)
        assert game.phase == PLAYING and game.referee() != referee
        longest = max(line["ms"] for chip in game.chips for line in game.log(chip, "longest"))
    return [("The longest pass, as a referee is lost", longest, "screen", 2)]


def _one_bit(folder):
    return list(menus.one_bit(folder))
