"""An LCD races an OLED for one pile. A reaction starts at the pile's last pixel."""

from random import Random

from ligretto_desktop.sim.stacking import stacked_round
from tests.benchmark.inside import probed
from tests.handheld.eyes import Sizes
from tests.picos import wirings
from tests.picos.game import Game
from tests.picos.rig import deploy

RACES = 24  # with each board as the referee
KITS = ("pico_lcd13", "pico_ssd1306")
_DRAWN_WITHIN_MS = 200
_rng = Random(0)


def lcd_against_oled(folder):
    # Either may open the pile with a 1, and both hold its 2.
    dealt = bytes(stacked_round(["/ R2 R1"] * 2).data)
    drives = [probed(deploy(folder / kit, kit, seats=2), "races.py", kit) for kit in KITS]
    for drive in drives:
        (drive / "deal.bin").write_bytes(dealt)
    for referee, name in enumerate(("LCD", "OLED")):
        with Game(*drives, wirings=(wirings.PICO_LCD13, wirings.PICO_SSD1306)) as game:
            game.off(1 - referee)  # the first board to open a lobby referees it
            game.run(3000)
            game.on(1 - referee)
            game.wait_for("open")
            assert game.referee() == referee
            game.run(1500)
            for chip in game.chips:
                game.press(chip, "right")
            won = 0
            for race in range(RACES):
                game.run_until(lambda: game.match.round.data == dealt, 5000)
                game.run(700)
                won += _quicker_wins(game, opener=race % 2, quicker=race // 2 % 2)
        yield f"Won by the quicker, 5 to 15 ms ahead; the {name} referees", f"{won} of {RACES}"


def _quicker_wins(game, opener, quicker):
    game.press(opener, "right", after_ms=150)
    cells = [_red_one(240, 240), _red_one(128, 64)]
    seen = [game.picture(chip).crop(cells[chip]) for chip in game.chips]
    shown_at, began = {}, game.ms
    game.down(opener, "a")
    while (before := game.ms) < began + _DRAWN_WITHIN_MS:
        for chip, report in enumerate(game.run(1)):
            if report.last_change_ms is not None:
                cell = game.picture(chip).crop(cells[chip])
                if cell != seen[chip]:
                    seen[chip], shown_at[chip] = cell, before + report.last_change_ms
    game.up(opener, "a")
    game.press(opener, "left", 20, 20)
    reaction, lead = _rng.uniform(300, 400), _rng.uniform(5, 15)
    presses = [(shown_at[chip] + reaction + lead * (chip != quicker), chip) for chip in game.chips]
    for at, chip in sorted(presses):
        game.run(at - game.ms)
        game.down(chip, "a")

    def played(chip):
        return game.match.round.in_centre(game.seat(chip)) - (chip == opener)

    game.run_until(lambda: played(0) + played(1), 2000, 20)
    for chip in game.chips:
        game.up(chip, "a")
    return played(quicker)


def _red_one(width, height):
    x, y, across, down = Sizes(width, height, width == height, 5).cell(0)
    return x, y, x + across, y + down
