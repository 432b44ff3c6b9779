"""Start-up's failures on real CircuitPython, where exceptions and imports differ from ours."""

import pytest

from ligretto_desktop.cli import main
from tests.picos.rig import Picos, why_not

pytestmark = pytest.mark.skipif(bool(why_not()), reason=why_not())
FULL_SCREEN = 240 * 240


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("settings.toml", "ligretto_table = “Owel”".encode("utf-8-sig"), 'Did you mean "Owl"?'),
        ("settings.toml", "ligretto_name = Äiti".encode("cp1252"), "choose Save As, and UTF-8"),
        (
            "lib/ligretto/app.py",
            b"import adafruit_gone",
            "missing: no module named 'adafruit_gone'",
        ),
        ("lib/ligretto/app.mpy", b"M\x06\0\x1f", "Install the 10.x libraries"),
    ],
    ids=["bad setting", "not UTF-8", "missing library", "wrong mpy"],
)
def test_the_screen_and_the_console_name_the_cause(tmp_path, name, content, cause):
    assert main(["deploy", str(tmp_path), "--board", "pico_lcd13"]) == 0
    (tmp_path / "lib/ligretto/app.py").unlink(missing_ok=True)
    (tmp_path / name).write_bytes(content)
    with Picos(tmp_path) as picos:
        (report,) = picos.run(4000)
        assert cause in picos.console(0) and "Traceback" in picos.console(0)
    assert report.pixels == FULL_SCREEN
