"""Compiles the libraries with CircuitPython's mpy-cross."""

import re
import subprocess
import tempfile
from pathlib import Path

from ligretto_desktop.deploy.bundle import Files, is_library
from ligretto_desktop.deploy.drivers import MPY_HEADER
from ligretto_desktop.errors import UserError

_TIMEOUT_SECONDS = 30
# These must load on any firmware, to say that the .mpy files are for another.
_FOR_A_CRASH = re.compile(
    r"lib/ligretto/((startup/|screen/)?__init__|startup/crash|screen/display|settings)\.py"
    r"|ligretto_core/(__init__|levels)\.py"
)


def compiled(files: Files, mpy_cross: str) -> Files:
    """The same files with .mpy for .py, but for those that an owner may want to edit."""
    result = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files.items():
            if name.endswith(".py") and is_library(name) and not _FOR_A_CRASH.fullmatch(name):
                result[name[:-2] + "mpy"] = _compile(name, content, mpy_cross, Path(scratch))
            else:
                result[name] = content
    return result


def _compile(name: str, content: bytes, mpy_cross: str, scratch: Path) -> bytes:
    source, output = scratch / "module.py", scratch / "module.mpy"
    source.write_bytes(content)
    output.unlink(missing_ok=True)
    command = [mpy_cross, "-s", name.removeprefix("lib/"), "-o", str(output), str(source)]
    try:
        run = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=_TIMEOUT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UserError(f"Can't run {mpy_cross}: {error}") from None
    if run.returncode or not output.exists():
        raise UserError(f"{mpy_cross} didn't compile {name}: {' '.join(run.stderr.split())}")
    code = output.read_bytes()
    if not code.startswith(MPY_HEADER):
        raise UserError(
            f"{mpy_cross} is not the mpy-cross of CircuitPython 10 (the one on PyPI is "
            "MicroPython's). Use CircuitPython's, or leave out --mpy-cross."
        )
    return code
