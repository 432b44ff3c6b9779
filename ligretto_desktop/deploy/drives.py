"""Finds CIRCUITPY drives, and reads what board is behind one."""

import glob
import os
import re
import shutil
import string
import sys
from dataclasses import dataclass
from pathlib import Path

from ligretto_desktop.deploy import manifest
from ligretto_desktop.errors import UserError

CIRCUITPYTHON = 10
USUAL_CLUSTER_BYTES = 1024
_SIGNS_OF_A_DRIVE = ("boot_out.txt", manifest.NAME, manifest.OF_A_BUNDLE)
_MOUNT_TABLE = Path("/proc/mounts")


@dataclass(frozen=True)
class Board:
    version: str
    board_id: str | None


def find_drives() -> list[Path]:
    # os.path's tests, unlike Path's, are simply false for a drive that we may not read.
    return sorted({place for place in _mounted() if os.path.isfile(place / "boot_out.txt")})


def _mounted() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:\\") for letter in string.ascii_uppercase[2:]]
    if sys.platform == "darwin":
        return list(Path("/Volumes").iterdir())
    return mount_points(_MOUNT_TABLE.read_bytes()) if _MOUNT_TABLE.exists() else []


def mount_points(table: bytes) -> list[Path]:
    """The places in Linux's mount table that could be a board: 9p and drvfs are WSL's drives."""
    places = []
    for line in table.splitlines():
        _, place, kind, *_ = line.split()
        if kind in (b"vfat", b"msdos", b"exfat", b"fuseblk", b"drvfs", b"9p"):
            place = re.sub(rb"\\([0-7]{3})", lambda octal: bytes([int(octal[1], 8)]), place)
            places.append(Path(os.fsdecode(place)))
            if kind == b"9p":  # ChromeOS shares all of its drives with Linux in one mount
                places += _inside(places[-1] / "removable") + _inside(places[-1])
    return places


def drives_at(place: Path) -> list[Path]:
    """The drives in a folder that holds some, such as /Volumes, or else the place itself."""
    if any(os.path.isfile(place / name) for name in _SIGNS_OF_A_DRIVE):
        return [place]
    return [path for path in _inside(place) if os.path.isfile(path / "boot_out.txt")] or [place]


def _inside(folder: Path) -> list[Path]:
    return [folder / name for name in sorted(glob.glob("*", root_dir=folder))]


def board_on(drive: Path) -> Board | None:
    """What boot_out.txt says, or None for a plain folder. Refuses a board that can't run us."""
    if (drive / "INFO_UF2.TXT").exists():
        raise UserError(
            f"{drive} is a board's bootloader. Copy CircuitPython {CIRCUITPYTHON} onto it first, "
            "from circuitpython.org/downloads."
        )
    if not (drive / "boot_out.txt").is_file():
        return None
    text = (drive / "boot_out.txt").read_text("utf-8", "replace")
    version = re.search(r"CircuitPython ((\d+)\.\S+)", text)
    if not version:
        return None
    if int(version[2]) < CIRCUITPYTHON:
        raise UserError(
            f"{drive} has CircuitPython {version[1]}, and the game needs {CIRCUITPYTHON}. "
            "Get it from circuitpython.org/downloads."
        )
    board_id = re.search(r"Board ID:\s*(\S+)", text)
    return Board(version[1], board_id[1] if board_id else None)


def space_on(drive: Path) -> tuple[int, int]:
    """Free bytes, and the size of the clusters that files are rounded up to."""
    while not drive.exists():
        drive = drive.absolute().parent
    cluster = os.statvfs(drive).f_frsize if hasattr(os, "statvfs") else USUAL_CLUSTER_BYTES
    return shutil.disk_usage(drive).free, cluster
