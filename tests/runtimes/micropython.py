"""Runs a script on 32-bit MicroPython (WebAssembly, under Node) with the board's code importable.

In this build `gc.collect()` only books a collection, which happens once the script has handed
control back. So:

- Allocation is the difference of two `gc.mem_alloc()`, as nothing is freed in between.
  `micropython.heap_lock()` works too.
- For the heap in use, define `main()` as a generator. Each `used = yield` collects the garbage and
  gives `gc.mem_alloc()`.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from ligretto_desktop import sources

_HERE = Path(__file__).resolve().parent
_PACKAGE = _HERE / "node_modules/@micropython/micropython-webassembly-pyscript/micropython.mjs"
_STEPS = """
import gc

def start(main):
    global _main, _started
    _main, _started = main and main(), False

def step():
    global _started
    if _main is None:
        return False
    try:
        _main.send(gc.mem_alloc() if _started else None)
    except StopIteration:
        return False
    _started = True
    gc.collect()
    return True
"""


def why_not():
    """Why MicroPython can't run on this computer, or "" if it can."""
    if not shutil.which("node"):
        return "MicroPython needs Node.js, which is not on the path"
    if not _PACKAGE.exists():
        return "MicroPython is not installed: run `npm install` in tests/runtimes"
    return ""


def run(script, files=None, timeout=120):
    """What the script prints. `files` adds or replaces modules and data: {"bot.py": text}."""
    if reason := why_not():
        (pytest.fail if os.environ.get("LIGRETTO_NEED_MICROPYTHON") else pytest.skip)(reason)
    drive = {"__future__.py": "annotations = None", "_steps.py": _STEPS}
    for package in (sources.CORE, sources.LIGRETTO, sources.BOARDS):
        for path in package.rglob("*.py"):
            drive[path.relative_to(package.parent).as_posix()] = path.read_text("utf-8")
    if any(name.endswith(".mpy") for name in files or ()):  # the source would hide a compiled game
        drive = {name: text for name, text in drive.items() if not name.startswith("ligretto")}
    drive.update(files or {})
    in_hex = {
        f"/lib/{name}": (data.encode() if isinstance(data, str) else data).hex()
        for name, data in drive.items()
    }
    job = {"files": in_hex, "script": script}
    done = subprocess.run(
        ["node", _HERE / "micropython.mjs", _PACKAGE],
        input=json.dumps(job),
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )
    if done.returncode:
        pytest.fail(f"on MicroPython:\n{done.stdout[-2000:]}{done.stderr[-4000:]}", pytrace=False)
    return done.stdout
