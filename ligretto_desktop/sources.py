"""Where the files that go on a board are, in a checkout and in an installed package."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
_PACKAGED = _HERE / "board-files"
_INSTALLED = _PACKAGED.is_dir()
_ROOT = _PACKAGED if _INSTALLED else _HERE.parent

CODE_PY = _ROOT / "code.py"
BOOT_PY = _ROOT / "boot.py"
BOARDS = _ROOT / "boards"
LESSONS = _ROOT / "lessons"
LIGRETTO = _HERE.parent / ("ligretto" if _INSTALLED else "lib/ligretto")
CORE = _HERE.parent / "ligretto_core"
