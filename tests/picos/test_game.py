"""The deployed game on real CircuitPython. A second of each chip takes over a second to run."""

import os

import pytest
from PIL import ImageChops

from ligretto_core.match import PLAYING, WON
from ligretto_core.rules import TARGET, WASTE
from tests.benchmark.evening import ballast
from tests.benchmark.start import preceded
from tests.handheld.harness import Room
from tests.picos.game import Game, drive
from tests.picos.rig import saved, why_not

pytestmark = pytest.mark.skipif(bool(why_not()), reason=why_not())
CARD_PIXELS = 27 * 46


def play_a_card(game, chip):
    """Flip until a card fits, and play it. Returns what each chip did."""
    for _ in range(30):
        if (place := game.fitting(chip)) is not None:
            game.move_to(chip, place)
            return game.press(chip, "a", after_ms=200)
        game.press(chip, "b")
    return None


def test_two_picos_play_a_match_to_its_end_and_agree(tmp_path):
    drive(tmp_path, seats=2, autoplay="expert")
    with Game(tmp_path, tmp_path) as game:
        game.run_until(lambda: game.phase == WON, limit_ms=2_000_000, step_ms=500)
        game.wait_for("score", game.match.round_number)
        assert game.log(0, "score") == game.log(1, "score")
        assert game.log(0, "score")[-1]["totals"] == game.match.totals()
        assert max(game.match.totals()) >= TARGET
        deals = [[line["deal"] for line in game.log(chip, "open")] for chip in game.chips]
        assert deals[0] == deals[1] and len(set(deals[0])) == game.match.round_number
        print(game.console(0), game.console(1))


def test_keys_lead_from_the_title_to_a_card_on_the_neighbours_screen(tmp_path):
    folder = drive(tmp_path / "drive", name="Anna")
    with Game(folder, folder) as game:
        game.run(7000)
        for _ in ("play", "start"):
            for chip in game.chips:
                game.press(chip, "a")
            game.run(4000)
        game.wait_for("open")
        assert [report.pixels for report in game.run(1000)] == [0, 0]
        game.press(0, "b")
        waste = game.match.round.top(game.seat(0), WASTE)
        ours, theirs = (report.pixels for report in game.press(0, "b"))
        assert 0 < ours < 1.5 * CARD_PIXELS and not theirs
        assert game.match.round.top(game.seat(0), WASTE) != waste
        while not (reports := play_a_card(game, 0) or play_a_card(game, 1)):
            game.run(2000)  # a jam, which the table will shift
        assert all(report.last_change_ms for report in reports)
        assert sum(map(game.match.round.in_centre, range(2))) == 1


def test_with_120_kb_free_the_tutorial_and_the_pause_look_as_on_a_computer(tmp_path):
    room, settings = Room(), {"name": "Väinö", "language": "fi"}
    computer = room.add("240x240", **settings)
    with Game(preceded(drive(tmp_path, **settings), ballast())) as game:
        game.run(8000)
        for keys in ("down a", "menu", "a a menu"):
            for key in keys.split():
                game.press(
                    0, "x" if key == "menu" else key, after_ms=200 if key == "down" else 6000
                )
                computer.press(key)
                room.run(4000)
                room.settle()
            difference = ImageChops.difference(game.picture(0), computer.picture())
            assert difference.convert("L").getextrema()[1] < 8, keys  # two ways to round 16 bits
        assert computer.text().startswith("Tauko") and "Traceback" not in game.console(0)


@pytest.mark.parametrize("victim", ["referee", "guest"])
def test_a_board_that_loses_power_comes_back_to_the_same_cards(tmp_path, victim):
    folder = drive(tmp_path / "drive", seats=2)
    with Game(folder, folder) as game:
        game.wait_for("open")
        chip = game.referee() if victim == "referee" else 1 - game.referee()
        game.press(chip, "b", after_ms=500)
        before = game.picture(chip)
        game.off(chip)
        game.run(1000)
        game.on(chip)
        while not game.run(20)[chip].uart_bytes:
            assert game.ms < 60_000
        linked_at = game.ms
        game.run_until(lambda: len(game.log(chip, "open")) == 2, 10_000, 20)
        print(f"{victim}: back {game.ms - linked_at:.0f} ms after its first byte")
        assert len({line["deal"] for line in game.log(chip, "open")}) == 1
        game.run(1500)  # a countdown may follow the return
        game.run_until(lambda: game.phase == PLAYING, 20_000)
        game.run(1000)
        assert game.picture(chip) == before
        count = game.match.count
        game.press(chip, "b", after_ms=300)
        assert game.match.count > count


def test_a_ring_of_three_pauses_while_a_wire_is_cut_and_then_plays_on(tmp_path):
    drive(tmp_path, seats=3, autoplay="expert")
    with Game(tmp_path, tmp_path, tmp_path) as game:
        game.wait_for("open")
        game.run(2000)
        game.cut(1)
        game.run(9000)
        count = game.match.count
        assert not any(report.pixels for report in game.run(1500)) and game.match.count == count
        game.mend(1)
        mended_at = game.ms
        game.run_until(lambda: game.match.count > count, 10_000, 20)
        print(f"a new term {game.ms - mended_at:.0f} ms after the wire was mended")
        game.wait_for("score", limit_ms=300_000)
        assert game.log(0, "score") == game.log(1, "score") == game.log(2, "score")


def test_the_totals_survive_a_power_cut_of_every_board(tmp_path):
    drive(tmp_path, seats=2)
    nearly_full = saved(name="Anna") * 95  # so that the first deal erases it
    with Game(tmp_path, tmp_path, memory=nearly_full) as game:

        def end_the_round_by_agreement(number):
            game.wait_for("open", number)
            game.press(0, "x", after_ms=3000)
            for chip in game.chips:
                game.press(chip, "down", after_ms=300)
                game.press(chip, "a", after_ms=300)
            game.wait_for("score", number)
            game.run(2000)

        end_the_round_by_agreement(1)
        for chip in game.chips:
            game.on(chip)
        game.run(10_000)
        for chip in game.chips:
            game.press(chip, "a")
        end_the_round_by_agreement(2)
        for chip in game.chips:
            assert [line["totals"] for line in game.log(chip, "score")] == [[-20, -20], [-40, -40]]


@pytest.mark.parametrize("option", ["--as-written", "--mpy-cross"])
def test_the_other_ways_to_deploy_also_play(tmp_path, option):
    options = [option]
    if option == "--mpy-cross":
        options.append(
            os.environ.get("LIGRETTO_MPY_CROSS") or pytest.skip("set LIGRETTO_MPY_CROSS")
        )
    with Game(drive(tmp_path, *options, seats=2, bots=1)) as game:
        game.wait_for("open")
        print(option, game.ms, game.log(0))
        assert game.press(0, "b")[0].pixels >= CARD_PIXELS
