"""A serial number and non-volatile memory for each handheld that is running on this computer.

A handheld takes the lowest slot that no other holds. So one that is started again has the same
serial number as before, and with it gets its seat back.
"""

import hashlib
import os
import socket
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ligretto_desktop.errors import warn
from ligretto_desktop.files import data_folder, replace

MEMORY_BYTES = 4096
_BLANK = b"\xff"  # as erased flash reads
_SERIAL_BYTES = 8


class Memory(bytearray):
    """Like `microcontroller.nvm`, in a file. With no file it lasts until the window closes."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        saved = path.read_bytes() if path and path.exists() else b""
        super().__init__(saved[:MEMORY_BYTES].ljust(MEMORY_BYTES, _BLANK))

    def __setitem__(self, where: Any, data: Any) -> None:
        memoryview(self)[where] = data  # through a view, so that its size can't change
        if self._path:
            try:
                replace(self._path, bytes(self))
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
            with suppress(Timeout):
                lock = FileLock(folder / f"{number}.lock", timeout=0)
                lock.acquire()
                self._lock, self.number = lock, number
                break
        identity = folder / f"{self.number}.id"
        if not identity.exists() or not identity.stat().st_size:
            replace(identity, os.urandom(16))
        # A classroom's computers may all have been copied from one disk, this folder included.
        unique = identity.read_bytes() + socket.gethostname().encode()
        self.serial = hashlib.sha256(unique).digest()[:_SERIAL_BYTES]


def _warn(path: Path, error: OSError) -> None:
    warn(
        f"can't use {path} ({error.strerror}), so names and scores won't be kept. "
        "LIGRETTO_DATA_DIR chooses another folder."
    )
