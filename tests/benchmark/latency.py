"""From a key going down to the last pixel that it changes, seen from outside the chip."""

import math
import tempfile
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean, median

from ligretto_core.match import PLAYING
from ligretto_core.rules import WASTE
from tests.handheld.eyes import Sizes
from tests.picos.game import Game, drive
from tests.picos.rig import Picos, floor_drive

PRESSES = 100
PLAYS = 150
_rng = Random(0)
_SIZES = Sizes(240, 240, True, 5)


def p95(times):
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def tap(picos, chip, key, after_ms=70):
    picos.run(_rng.uniform(0, 10))  # so that presses fall anywhere between two scans of the keys
    return picos.press(chip, key, 30, after_ms)


@cache
def floors_ms():
    """For a card, for a card on the neighbour's screen, and for a whole screen."""
    with tempfile.TemporaryDirectory() as name:
        folder = floor_drive(Path(name))
        with Picos(folder, folder) as picos:
            picos.run_until(lambda: all("ready" in picos.console(n) for n in picos.chips), 6000)
            cards = [tap(picos, 0, "b", 5) for _ in range(PRESSES)]
            screens = [tap(picos, 0, "a", 5) for _ in range(PRESSES // 2)]
    timed = {"card": (cards, 0), "neighbour": (cards, 1), "screen": (screens, 0)}
    return {
        floor: p95([reports[chip].last_change_ms for reports in presses])
        for floor, (presses, chip) in timed.items()
    }


def figure(times, floor="card"):
    ratio = p95(times) / floors_ms()[floor]
    return (
        f"{ratio:.2f} x floor: p95 {p95(times):.1f} ms, median {median(times):.1f}, n={len(times)}"
    )


def two_players(folder):
    for floor, ms in floors_ms().items():
        yield f"Floor, p95: {floor}", f"{ms:.1f} ms"
    drive(folder, seats=2)
    with Game(folder, folder) as game:
        game.wait_for("open")
        idle = sum(report.uart_bytes for report in game.run(3000)) / len(game.chips) / 3
        yield "Bytes on each wire in an idle second", f"{idle:.0f}"
        flips, plays, seen, sent = [], [], ([], []), []
        moves = [tap(game, 0, "right", 20)[0].last_change_ms for _ in range(PRESSES)]
        while len(plays) < PLAYS or len(flips) < PRESSES:
            if game.phase != PLAYING:
                for chip in game.chips:
                    game.press(chip, "a", after_ms=300)  # on to the next round
                continue
            chip = _rng.choice(game.chips)
            cards, seat, place = game.match.round, game.seat(chip), game.fitting(chip)
            if place is None:
                game.watch(chip, *_SIZES.card(WASTE))  # a notice may come or go meanwhile
                flips.append(tap(game, chip, "b", 20)[chip].last_change_ms)
                game.watch(chip)
                flips = [ms for ms in flips if ms]  # a lone card in the hand flips to itself
                continue
            game.move_to(chip, place)
            contested = cards.shows(1 - seat, cards.top(seat, place))
            stops = cards.would_stop(seat, place)
            game.run(200)  # for the cards to be turned up, if the round has just opened
            played = cards.in_centre(seat)
            card_alone = len(plays) % 5 > 0  # the fifth times the neighbour's whole screen
            game.watch(1 - chip, *_SIZES.cell(cards.top(seat, place)) * card_alone)
            reports = tap(game, chip, "a", 40)
            game.watch(1 - chip)
            if cards.in_centre(seat) > played and not (stops or contested):
                plays.append(reports[chip].last_change_ms)
                seen[card_alone].append(reports[1 - chip].last_change_ms)
                sent.append(sum(report.uart_bytes for report in reports) / 2 - idle * 0.07)
    yield "A flip", figure(flips)
    yield "A move of the cursor", figure(moves)
    yield "A play", figure(plays)
    yield "A play, to its card on the neighbour's centre", figure(seen[1], "neighbour")
    yield "A play, to the neighbour's last pixel", figure(seen[0], "neighbour")
    yield "Bytes on each wire for a play, beyond the idle ones", f"{mean(sent):.0f}"


def _flips_among_others(game, chip):
    """Others' cards land all the time, so only our own waste is watched."""
    game.watch(chip, *Sizes(240, 240, True, 3).card(WASTE))
    times = []
    while len(times) < PRESSES:
        rounds = len(game.log(chip, "open"))
        if len(game.log(chip, "score")) == rounds:
            game.press(chip, "a", after_ms=1000)
            continue
        times += [ms for ms in [tap(game, chip, "b")[chip].last_change_ms] if ms]
        if len(game.log(chip, "score")) == rounds:
            times.pop()  # that was the score being drawn
    return times


def alone(folder):
    with Game(drive(folder, seats=4, bots=3, bot_level="hard")) as game:
        game.wait_for("open")
        yield "A flip, alone with three hard bots", figure(_flips_among_others(game, 0))


def four_busy(folder):
    ours, theirs = (
        drive(folder / "ours", seats=4),
        drive(folder / "bot", seats=4, autoplay="expert"),
    )
    with Game(theirs, theirs, theirs, ours) as game:
        yield "A flip, on the referee of four busy boards", figure(_as_referee(game, 3))


def _as_referee(game, chip):
    """The first board to open a lobby referees it, so the others start a little later."""
    others = [other for other in game.chips if other != chip]
    for other in others:
        game.off(other)
    game.run(3000)
    for other in others:
        game.on(other)
    game.wait_for("open")
    assert game.referee() == chip
    return _flips_among_others(game, chip)
