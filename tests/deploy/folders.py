"""Folders that stand for drives."""

import sys

import pytest

PICO = ("--board", "pico_lcd13")


def plug_in(drive, board_id="raspberry_pi_pico", version="10.2.1"):
    put(drive, {"settings.toml": b""})
    (drive / "boot_out.txt").write_bytes(
        f"Adafruit CircuitPython {version} on 2026-01-01; Pico\r\nBoard ID:{board_id}\r\n".encode()
    )
    return drive


def put(drive, files):
    for name, content in files.items():
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).write_bytes(content)


def contents(drive):
    files = (path for path in drive.rglob("*") if path.is_file())
    return {path.relative_to(drive).as_posix(): path.read_bytes() for path in files}


def mpy_cross(folder, header):
    """A compiler that only writes a header."""
    if sys.platform == "win32":
        pytest.skip("the stand-in compiler is a shell script")
    script = folder / "mpy-cross"
    script.write_text(f"#!/bin/sh\nprintf '{header}' > \"${{4:-${{3%.py}}.mpy}}\"\n")
    script.chmod(0o755)
    return script
