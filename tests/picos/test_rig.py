import pytest

from tests.picos.rig import Picos, floor_drive, why_not


@pytest.mark.skipif(bool(why_not()), reason=why_not())
def test_a_press_on_the_floor_reaches_the_neighbour_until_the_wire_is_cut(tmp_path):
    drive = floor_drive(tmp_path / "a drive")
    with Picos(drive, drive) as picos:
        picos.run_until(lambda: all("ready" in picos.console(chip) for chip in (0, 1)), 6000)
        mine, theirs = picos.press(0, "b")
        assert (mine.pixels, mine.uart_bytes, theirs.pixels) == (32 * 44, 16, 32 * 44)
        assert 0 < mine.last_change_ms < theirs.last_change_ms
        picos.cut(0)
        assert picos.press(0, "b")[1].last_change_ms is None
        picos.shot(0, tmp_path / "a shot.png")
    assert (tmp_path / "a shot.png").read_bytes().startswith(b"\x89PNG")
