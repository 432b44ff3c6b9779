"""Failures on real CircuitPython, where exceptions and imports differ from ours."""

import shutil

import pytest

from ligretto_desktop.cli import main
from tests.deploy.releases import deployed_by
from tests.picos.handhelds import HANDHELDS
from tests.picos.rig import Picos, why_not
from tests.release import FIRST, LATEST

pytestmark = pytest.mark.skipif(bool(why_not()), reason=why_not())


def crash(drive, wiring, cause):
    """Run until the cause is named, once. Returns whether the game drew it too."""
    with Picos(drive, wirings=[wiring]) as picos:
        while cause not in picos.console(0):
            assert picos.ms < 10_000, picos.console(0)
            picos.run(100)
        picos.run(1500)
        console = picos.console(0)
        assert console.count("Traceback") == 1 and "didn't start either" not in console
        return "Code done running" not in console and len(picos.picture(0).getcolors()) == 2


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("app.py", b"import adafruit_gone", "missing: no module named 'adafruit_gone'"),
        ("app.mpy", b"M\x06\0\x1f", "Install CircuitPython 10"),
        ("app.py", b"bytearray(1_000_000)", "Out of memory"),
    ],
    ids=["missing library", "wrong mpy", "no memory"],
)
def test_the_cause_is_shown_through_adafruits_driver(tmp_path, name, content, cause):
    lunchbox = HANDHELDS["lunchbox"]
    drive = lunchbox.drive(tmp_path)
    (drive / "lib/ligretto/app.mpy").unlink()
    (drive / "lib/ligretto" / name).write_bytes(content)
    assert crash(drive, lunchbox.wiring, cause)


@pytest.mark.parametrize(
    ("pin", "cause"), [("GP5", "GP5 in use"), ("GP6", "row_pins contains duplicate pins")]
)
def test_a_pin_that_is_used_twice_is_blamed_on_the_kit(tmp_path, pin, cause):
    shoebox = HANDHELDS["shoebox"]
    kit = shoebox.drive(tmp_path) / "boards/shoebox.py"
    kit.write_text(kit.read_text().replace("GP7", pin))
    words = f"A pin is used twice: {cause}. Mend shoebox.py line 16."
    assert crash(kit.parent.parent, shoebox.wiring, words)


def test_a_crash_in_joined_code_names_the_projects_file(tmp_path):
    pico = HANDHELDS["pico_lcd13"]
    code = pico.drive(tmp_path) / "code.py"
    code.write_text(code.read_text().replace("app.step(ticks_ms())", "app.step(None)"))
    assert crash(code.parent, pico.wiring, "(table/table.py line ")


@pytest.mark.parametrize("release", [FIRST, LATEST])
def test_a_bundle_dragged_onto_an_older_game_says_what_to_delete(tmp_path, release):
    drive = deployed_by(release, tmp_path)
    assert main(["deploy", "--zip", str(tmp_path / "game.zip"), "--board", "pico_lcd13"]) == 0
    shutil.unpack_archive(tmp_path / "game.zip", drive)
    assert crash(drive, HANDHELDS["pico_lcd13"].wiring, "Delete lib/ligretto and ligretto_core")
