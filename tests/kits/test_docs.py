import re
import runpy

from ligretto.reading.settings_lines import NAMES
from ligretto_desktop import kits, sources
from tests.kits.hardware import Hardware

ROOT = sources.CODE_PY.parent


def test_pin_tables_and_wiring_pictures_are_current():
    generated = runpy.run_path(str(ROOT / "tools/draw_wiring.py"))["generated"]()
    stale = [path.name for path, text in generated.items() if path.read_text("utf-8") != text]
    assert not stale, "run: python tools/draw_wiring.py"


def test_the_pictures_show_every_pin_that_a_kit_names():
    for kit in kits.all_kits():
        picture = (ROOT / f"docs/wiring/{kit.name}.svg").read_text("utf-8")
        pins = set(re.findall(r"board\.(\w+)", kit.path.read_text("utf-8"))) - {"DISPLAY", "SPI"}
        assert pins <= set(re.findall(r">(\w+)", picture))


def test_the_example_kit_runs(tmp_path):
    page = (ROOT / "docs/kits.md").read_text("utf-8")
    path = tmp_path / "shoebox.py"
    path.write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    with Hardware("raspberry_pi_pico") as hardware:
        assert hardware.build(str(path)).keys.names == kits.read(path).keys == ("right", "a", "b")


def test_every_setting_is_described():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    assert sorted(re.findall(r"^\| `(\w+)` \|", page, re.M)) == sorted(map(str.upper, NAMES))
