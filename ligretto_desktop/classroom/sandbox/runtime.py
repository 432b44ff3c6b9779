"""The sandbox's Python as machine code, which is compiled once and kept in the user's cache."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ligretto_desktop.classroom.sandbox import compiling
from ligretto_desktop.errors import UserError

_KEPT = 4  # so that two versions of the game on one computer don't keep compiling
_DOT_SECONDS = 2
_WORKSHOP = "workshop-"
_THERE_IS_NONE = (
    "pupils' code runs only in a sandbox, and this computer has none. It needs a 64-bit Python on "
    "Windows for x64, macOS, or Linux with glibc 2.28 or later (so not Alpine). "
    "If that is what you have, install the game again."
)


def load() -> tuple[Any, Any]:
    """Wasmtime's engine, and the component that each sandbox is an instance of."""
    if not (find_spec("wasmtime") and find_spec("componentize_py")):
        raise UserError(_THERE_IS_NONE)
    engine = compiling.new_engine()
    cache = user_cache_path("ligretto", appauthor=False) / "sandbox"
    if component := _from_cache(engine, cache):
        return engine, component
    cache.mkdir(parents=True, exist_ok=True)
    print("Compiling the sandbox for pupils' code, this once ", end="", file=sys.stderr, flush=True)
    try:
        with _wait_for(cache / "lock"):
            # Another command may have compiled it while this one waited.
            component = _from_cache(engine, cache) or _compile(engine, cache)
    finally:
        print(file=sys.stderr)
    return engine, component


def _from_cache(engine: Any, cache: Path) -> Any:
    """Beside each compiled file is a list of what went into it. Its name is their digest."""
    from wasmtime import WasmtimeError
    from wasmtime.component import Component

    for listing in cache.glob("*.txt"):
        # A listed file may be gone, or the code be damaged or for another processor.
        with suppress(OSError, ValueError, WasmtimeError):
            if compiling.digest(listing.read_text("utf-8").splitlines()) == listing.stem:
                component = Component.deserialize_file(engine, str(listing.with_suffix(".cwasm")))
                with suppress(OSError):
                    os.utime(listing)  # the longest unused are the ones to go
                return component
    return None


def _wait_for(lock_file: Path) -> Any:
    from filelock import FileLock, Timeout  # slow to import, and seldom needed

    lock = FileLock(lock_file)
    while True:
        try:
            return lock.acquire(timeout=_DOT_SECONDS)
        except Timeout:
            _show_progress()


def _compile(engine: Any, cache: Path) -> Any:
    """In a process, since the compiler holds Python's lock and keeps hundreds of megabytes."""
    for left_over in cache.glob(f"{_WORKSHOP}*"):  # by a command that was killed
        shutil.rmtree(left_over, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=_WORKSHOP, dir=cache) as workshop:
        command = [sys.executable, "-P", "-m", compiling.__name__, workshop]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as compiler:
            try:
                complaint = _errors_of(compiler)
            finally:
                compiler.kill()
        if compiler.returncode:
            cause = complaint.strip().rpartition("\n")[2].strip() or f"status {compiler.returncode}"
            raise UserError(f"the sandbox didn't compile: {cause}")
        for made in (*Path(workshop).glob("*.cwasm"), *Path(workshop).glob("*.txt")):
            made.replace(cache / made.name)
    for listing in sorted(cache.glob("*.txt"), key=os.path.getmtime)[:-_KEPT]:
        with suppress(OSError):  # Windows keeps a file that is in use
            listing.with_suffix(".cwasm").unlink(missing_ok=True)
            listing.unlink()
    if component := _from_cache(engine, cache):
        return component
    raise UserError("the game's files changed while the sandbox was compiled. Try again.")


def _errors_of(compiler: "subprocess.Popen[bytes]") -> str:
    while True:
        try:
            return compiler.communicate(timeout=_DOT_SECONDS)[1].decode(errors="replace")
        except subprocess.TimeoutExpired:
            _show_progress()


def _show_progress() -> None:
    print(".", end="", file=sys.stderr, flush=True)
