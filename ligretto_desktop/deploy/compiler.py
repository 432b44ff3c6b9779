"""Compiles the libraries, so that a board needs neither the time nor the memory to."""

import os
import re
import shutil
import stat
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ligretto_desktop.deploy.bundle import Files, is_library, stays_source
from ligretto_desktop.deploy.drivers import MPY_HEADER
from ligretto_desktop.deploy.line_numbers import with_own_lines
from ligretto_desktop.deploy.slim import members_of
from ligretto_desktop.errors import UserError

LICENCES = "lib/ligretto/licences.txt"
_TIMEOUT_SECONDS = 30
_MICROPYTHONS_HEADER = b"M" + MPY_HEADER[1:]
# MicroPython's compiler gives CircuitPython's bytecode for all but these.
_COMPILED_DIFFERENTLY = re.compile(rb"\b(async|await)\b")


def compiled(files: Files, mpy_cross: str | None = None) -> Files:
    """The same files with .mpy for each library's .py. `mpy_cross` replaces our own compiler."""
    names = [name for name in files if name.endswith(".py") and is_library(name)]
    names = [name for name in names if not stays_source(name)]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        compile_one = partial(_compile, mpy_cross or _installed_compiler(scratch))
        codes = pool.map(compile_one, names, [files[name] for name in names])
        made = {name: code for name, code in zip(names, codes, strict=True) if code}
    result = {name: content for name, content in files.items() if name not in made}
    result |= {name.removesuffix(".py") + ".mpy": code for name, code in made.items()}
    if notices := "".join(_notice(name, files[name]) for name in sorted(made)):
        result[LICENCES] = notices.encode()
    return result


def _notice(name: str, source: bytes) -> str:
    """A library's copyright and licence, which compiling drops with the other comments."""
    lines = re.findall(r"^# (SPDX.*?)\s*$", source.decode(), re.MULTILINE)
    return "\n".join([name.removesuffix(".py") + ".mpy", *lines, "\n"]) if lines else ""


def _installed_compiler(scratch: str) -> str:
    try:
        from mpy_cross import mpy_cross as program
    except (ImportError, SystemExit):  # it exits if its program has gone
        raise UserError(
            "mpy-cross is not installed, so the game can't be compiled. If this computer has no "
            "wheel for `pip install mpy-cross==1.27.0.post2`, name CircuitPython's own compiler "
            "with --mpy-cross, use --as-written on a Pico, or make a --zip on another computer."
        ) from None
    if not os.access(program, os.X_OK):  # and the installed file may not be ours to change
        program = shutil.copy(program, scratch)
        os.chmod(program, stat.S_IRWXU)
    return str(program)


def _compile(mpy_cross: str, name: str, source: bytes) -> bytes | None:
    """None if this compiler can't be trusted with the file, which then stays as source."""
    members, shown = members_of(source), name.removeprefix("lib/")
    if members:
        shown = shown.partition("/")[0]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "module.py"
        path.write_bytes(source)
        try:
            run = subprocess.run(
                [mpy_cross, "-s", shown, str(path)],
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_TIMEOUT_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise UserError(f"Can't run {mpy_cross}: {error}") from None
        if run.returncode or not path.with_suffix(".mpy").exists():
            raise UserError(f"{mpy_cross} didn't compile {name}: {' '.join(run.stderr.split())}")
        code = path.with_suffix(".mpy").read_bytes()
    if not code.startswith((MPY_HEADER, _MICROPYTHONS_HEADER)):
        raise UserError(f"{mpy_cross} doesn't compile for CircuitPython 10. Leave out --mpy-cross.")
    if code.startswith(_MICROPYTHONS_HEADER) and _COMPILED_DIFFERENTLY.search(source):
        return None
    code = MPY_HEADER + code[len(MPY_HEADER) :]
    return with_own_lines(code, members) if members else code
