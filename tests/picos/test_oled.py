"""The game writes straight to the SSD1306 of our part, and through displayio to an owner's own."""

import pytest

from ligretto_desktop.kits import kit_files
from tests.picos.rig import Picos, deploy, why_not
from tests.picos.wirings import PICO_SSD1306

pytestmark = pytest.mark.skipif(bool(why_not()), reason=why_not())

OURS = "display = screen(sda=board.GP4, scl=board.GP5)"
TURNED = OURS + "; display.rotation = 180"
OWN = (
    "from ligretto.parts import i2c_bus, ssd1306; "
    "display = ssd1306.SSD1306(i2c_bus.screen_bus(board.GP4, board.GP5), width=128, height=64)"
)
# It leaves the game by an exception, as soon as the title is there.
STOPS = "        raise {}\n        while True:"


def switch_on(folder, *displays, stop=""):
    kit, drives = kit_files.find("pico_ssd1306").path.read_text(), []
    assert OURS in kit
    for at, display in enumerate(displays):
        path = folder / f"kit{at}.py"
        path.write_text(kit.replace(OURS, display))
        drives.append(deploy(folder / str(at), path, name="A"))
        if stop:
            code = drives[-1] / "code.py"
            code.write_text(code.read_text().replace("        while True:", STOPS.format(stop)))
    return Picos(*drives, wirings=(PICO_SSD1306,) * len(drives))


def test_each_way_shows_the_same_and_the_direct_one_sooner(tmp_path):
    with switch_on(tmp_path, OURS, OWN, TURNED) as picos:
        for chip in picos.chips:
            picos.cut(chip)
        picos.run(4000)
        # The settings, a scroll, and then the tutorial's first card and its cursor.
        for key in "left a left b right right a a a a right".split():  # noqa: SIM905
            for chip in picos.chips:
                picos.down(chip, key)
            first = picos.run(150)
            for chip in picos.chips:
                picos.up(chip, key)
            picos.run(700)
            ours, own, turned = map(picos.picture, picos.chips)
            assert len(ours.getcolors()) == 2 and ours == own == turned.rotate(180), key
            if key == "left":
                assert first[0].last_change_ms < 0.8 * first[1].last_change_ms


@pytest.mark.parametrize("stop", ["ValueError('a test')", "SystemExit"])
def test_a_crash_or_the_console_then_takes_the_whole_screen(tmp_path, stop):
    with switch_on(tmp_path, OURS, OWN, stop=stop) as picos:
        picos.run(5500)
        ours, own = map(picos.picture, picos.chips)
        assert len(ours.getcolors()) == 2 and ours == own
