"""Failures on real CircuitPython, where exceptions and imports differ from ours."""

import pytest

from tests.picos.handhelds import HANDHELDS
from tests.picos.rig import Picos, why_not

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
        ("app.mpy", b"M\x06\0\x1f", "Install the 10.x libraries"),
        ("app.py", b"bytearray(1_000_000)", "Out of memory"),
    ],
    ids=["missing library", "wrong mpy", "no memory"],
)
def test_the_cause_is_shown_through_adafruits_driver(tmp_path, name, content, cause):
    lunchbox = HANDHELDS["lunchbox"]
    drive = lunchbox.drive(tmp_path)
    (drive / "lib/ligretto/app.py").unlink()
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
