"""Does pressing keys without looking beat the `easy` bot? Usage: mash.py [ROUNDS]

A masher's presses go through the game's own controls to a real table, on a simulated clock.
"""

import itertools
import sys
from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean
from types import SimpleNamespace

from ligretto import keys
from ligretto.handheld import Handheld
from ligretto.keys import DOWN, LEFT, RIGHT, UP, A, B
from ligretto.kit import Kit
from ligretto.play.round import Round
from ligretto.screen.round.controls import Controls
from ligretto.settings import Settings
from ligretto_core.match import LOBBY, PLAYING, STOPPED
from ligretto_core.table import Table
from ligretto_desktop.sim.margins import margin
from ligretto_desktop.window.keypad import Keypad

Style = Callable[[Random], Iterator[str]]


def _at_random(*names: str) -> Style:
    return lambda rng: (rng.choice(names) for _ in itertools.count())


def _in_turn(*names: str) -> Style:
    return lambda rng: itertools.cycle(names)


STYLES = {
    "any key": _at_random(LEFT, RIGHT, UP, DOWN, A, B),
    "right, A or B": _at_random(RIGHT, A, B),
    "right-A sweep, then flip": _in_turn(*(RIGHT, A) * 7, B),
    "right-A-flip": _in_turn(RIGHT, A, B),
    "any card key or flip": _at_random(*keys.CARD_KEYS, B, B),
    "each card key, then flip": _in_turn(*keys.CARD_KEYS, B),
    "stack, flip, waste": _in_turn(keys.STACK, B, keys.WASTE),
}
TABLES = {"two": (2, False), "four": (4, False), "variant": (2, True)}
PRESSES_A_SECOND = (2, 8)
# A masher may never press the one card that fits. After so long the round counts as it stands.
_ROUND_MS = 15 * 60_000


def against_easy(style: Style, rate: int, table: str, seed: int) -> tuple[int, int]:
    """One round. The masher's score, and that of the first `easy` bot."""
    rng = Random(seed)
    handheld, now = _open_round(*TABLES[table], rng)
    controls = Controls(Round(handheld, now), handheld.kit.keys)
    presses, match = style(rng), handheld.table.match
    press_at, end = now, now + _ROUND_MS
    while match.phase != STOPPED and now < end:
        if now >= press_at:
            controls.press(next(presses), now)
            press_at = now + round(rng.uniform(0.7, 1.3) * 1000 / rate)
        now = min(_step(handheld.table, now), press_at)
    return match.round.score(0), match.round.score(1)


def _step(table: Table, now: int) -> int:
    """Returns when the next is due."""
    table.step(now)
    return now + max(table.idle_ms(now), 1)


def _open_round(seats: int, variant: bool, rng: Random) -> tuple[Handheld, int]:
    kit = Kit(SimpleNamespace(), Keypad(()), (), serial=b"masher")
    settings = Settings(bots=seats - 1, bot_level="easy")
    handheld = Handheld(kit, settings, lambda: 0, rng.randbytes, text_rows=0)
    table, now = handheld.table, 0
    table.seek()
    while not table.match.identity:
        now = _step(table, now)
    table.player.set_variant(variant, now)
    while table.match.phase != PLAYING:
        table.ready(table.match.phase == LOBBY)
        now = _step(table, now)
    assert (table.match.round.seats, table.match.round.variant) == (seats, variant)
    return handheld, now


def main(rounds: int) -> None:
    print(f"Points a round by which easy leads, over {rounds} rounds")
    print(f"{'Presses a second':<38}" + "".join(f"{rate:>14}" for rate in PRESSES_A_SECOND))
    for table in TABLES:
        for name, style in STYLES.items():
            line = f"{table:<10}{name:<28}"
            for rate in PRESSES_A_SECOND:
                scores = (against_easy(style, rate, table, seed) for seed in range(rounds))
                leads = [easy - masher for masher, easy in scores]
                line += f"{fmean(leads):6.1f} +/-{margin(leads) or 0:4.1f}"
            print(line, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
