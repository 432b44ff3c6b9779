"""A serial number and non-volatile memory for each handheld that is running on this computer.

A handheld takes the lowest slot that no other holds. So one that is started again has the same
serial number as before, and with it gets its seat back.
"""

from __future__ import annotations

import hashlib
import os
import socket
import sys
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

MEMORY_BYTES = 4096
_BLANK = b"\xff"  # as erased flash reads
_SERIAL_BYTES = 8


def data_folder() -> Path:
    return Path(os.environ.get("LIGRETTO_DATA_DIR") or user_data_path("ligretto", appauthor=False))


class Memory:
    """Like `microcontroller.nvm`, in a file. With no file it lasts until the window closes."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        saved = path.read_bytes() if path and path.exists() else b""
        self._bytes = memoryview(bytearray(saved[:MEMORY_BYTES].ljust(MEMORY_BYTES, _BLANK)))

    def __len__(self) -> int:
        return MEMORY_BYTES

    def __getitem__(self, where: slice) -> bytearray:
        return bytearray(self._bytes[where])

    def __setitem__(self, where: slice, data: bytes | bytearray) -> None:
        self._bytes[where] = data
        if self._path:
            try:
                _replace(self._path, bytes(self._bytes))
            except OSError as error:
                _warn(self._path, error)
                self._path = None


class Slot:
    """An unattended handheld has slots of its own and a blank memory: it leaves players' alone."""

    def __init__(self, unattended: bool = False) -> None:
        self._lock: FileLock | None = None
        self.number = 0
        # The number is the version of this layout.
        folder = data_folder() / ("unattended-1" if unattended else "handhelds-1")
        try:
            self._claim(folder)
            self.memory = Memory(None if unattended else folder / f"{self.number}.nvm")
        except OSError as error:
            _warn(folder, error)
            self.serial = os.urandom(_SERIAL_BYTES)
            self.memory = Memory()

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _claim(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count():
            lock = FileLock(folder / f"{number}.lock", timeout=0)
            try:
                lock.acquire()
            except Timeout:
                continue
            self._lock, self.number = lock, number
            break
        identity = folder / f"{self.number}.id"
        if not identity.exists() or not identity.stat().st_size:
            _replace(identity, os.urandom(16))
        # A classroom's computers may all have been copied from one disk, this folder included.
        unique = identity.read_bytes() + socket.gethostname().encode()
        self.serial = hashlib.sha256(unique).digest()[:_SERIAL_BYTES]


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_suffix(".tmp")
    draft.write_bytes(data)
    draft.replace(path)


def _warn(path: Path, error: OSError) -> None:
    print(
        f"ligretto: can't use {path} ({error.strerror}), so names and scores won't be kept. "
        "LIGRETTO_DATA_DIR chooses another folder.",
        file=sys.stderr,
    )
