"""From a key going down to the last pixel that it changes, seen from outside the chip."""

import math
import tempfile
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean, median

from ligretto_desktop.display import VirtualDisplay

# isort: split
from ligretto.play.layout import Layout
from ligretto.screen.canvas import Canvas
from ligretto_core.match import PLAYING
from ligretto_core.rules import WASTE
from tests.picos.game import Game, drive
from tests.picos.rig import Picos, floor_drive

PRESSES = 100
PLAYS = 80
_rng = Random(0)


def p95(times):
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def tap(picos, chip, key, after_ms=70):
    picos.run(_rng.uniform(0, 20))  # so that presses fall anywhere between two scans of the keys
    return picos.press(chip, key, 30, after_ms)


@cache
def floor_ms():
    with tempfile.TemporaryDirectory() as name:
        folder = floor_drive(Path(name))
        with Picos(folder, folder) as picos:
            picos.run_until(lambda: all("ready" in picos.console(n) for n in picos.chips), 6000)
            return p95([tap(picos, 0, "b", 20)[0].last_change_ms for _ in range(PRESSES)])


def figure(times):
    ratio = p95(times) / floor_ms()
    return (
        f"{ratio:.2f} x floor: p95 {p95(times):.1f} ms, median {median(times):.1f}, n={len(times)}"
    )


def two_players(folder):
    yield "Floor, p95", f"{floor_ms():.1f} ms"
    drive(folder, seats=2)
    with Game(folder, folder) as game:
        game.wait_for("open")
        idle = sum(report.uart_bytes for report in game.run(3000)) / len(game.chips) / 3
        yield "Bytes on each wire in an idle second", f"{idle:.0f}"
        flips, plays, seen, sent = [], [], ([], []), []
        while len(plays) < PLAYS or len(flips) < PRESSES:
            if game.phase != PLAYING:
                for chip in game.chips:
                    game.press(chip, "a", after_ms=300)  # on to the next round
                continue
            chip = _rng.choice(game.chips)
            cards, seat, place = game.match.round, game.seat(chip), game.fitting(chip)
            if place is None:
                flips.append(tap(game, chip, "b", 20)[chip].last_change_ms)
                flips = [ms for ms in flips if ms]  # a lone card in the hand flips to itself
                continue
            game.move_to(chip, place)
            contested = cards.shows(1 - seat, cards.top(seat, place))
            stops = cards.would_stop(seat, place)
            game.run(200)  # for the cards to be turned up, if the round has just opened
            played = cards.in_centre(seat)
            # Half of the plays time the neighbour's whole screen, and half the card alone.
            card_alone = len(plays) % 2
            game.watch(1 - chip, *_cell(cards.top(seat, place)) * card_alone)
            reports = tap(game, chip, "a", 40)
            game.watch(1 - chip)
            if cards.in_centre(seat) > played and not (stops or contested):
                plays.append(reports[chip].last_change_ms)
                seen[card_alone].append(reports[1 - chip].last_change_ms)
                sent.append(sum(report.uart_bytes for report in reports) / 2 - idle * 0.07)
    yield "A flip", figure(flips)
    yield "A play", figure(plays)
    yield "A play, to its card on the neighbour's centre", figure(seen[1])
    yield "A play, to the neighbour's last pixel", figure(seen[0])
    yield "Bytes on each wire for a play, beyond the idle ones", f"{mean(sent):.0f}"


def _cell(card):
    """Where the centre shows this card."""
    layout = _layout()
    x, y = (
        layout.cells_x + card % 10 * layout.cell_pitch,
        layout.lanes_y + card // 10 * layout.lane_pitch,
    )
    return 2 * x, 2 * y, 2 * layout.cell_pitch, 2 * layout.cell_height


def _waste():
    layout = _layout()
    return [
        2 * n for n in (layout.card_x[WASTE], layout.card_y, layout.card_width, layout.card_height)
    ]


@cache
def _layout():
    return Layout(Canvas(VirtualDisplay(240, 240), True), 3)


def _flips_among_others(game, chip):
    """Others' cards land all the time, so only our own waste is watched."""
    game.watch(chip, *_waste())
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
