"""A serial number and non-volatile memory for each handheld that is running on this computer.

A handheld takes the lowest slot that no other holds. So one that is started again has the same
serial number as before, and with it gets its seat back.
"""

import hashlib
import os
import socket
import uuid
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
        self._path, self._warned = path, False
        saved = path.read_bytes() if path and path.exists() else b""
        super().__init__(saved[:MEMORY_BYTES].ljust(MEMORY_BYTES, _BLANK))

    def __setitem__(self, where: Any, data: Any) -> None:
        """A write that the disk refuses changes nothing, and raises for the game to try again."""
        changed = bytearray(self)
        memoryview(changed)[where] = data  # through a view, so that its size can't change
        if self._path:
            try:
                replace(self._path, bytes(changed))
            except OSError as error:
                if not self._warned:
                    warn(f"can't save to {self._path} ({error.strerror}). The game keeps trying.")
                self._warned = True
                raise
        memoryview(self)[:] = changed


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
        unique = identity.read_bytes() + _first_host_name(folder / "computer")
        self.serial = hashlib.sha256(unique).digest()[:_SERIAL_BYTES]


def _first_host_name(note: Path) -> bytes:
    """A name changes with a rename, and on a Mac with the network. The adapter's address tells
    that from a copy on another computer."""
    adapter, name = b"%012x" % uuid.getnode(), socket.gethostname().encode()
    noted_adapter, _, noted_name = (note.read_bytes() if note.exists() else b"").partition(b" ")
    if noted_adapter == adapter:
        return noted_name
    if noted_name != name:  # a copy that has yet to be renamed mustn't take that name for good
        with suppress(OSError):  # a full disk is no reason to leave the saved match unopened
            replace(note, adapter + b" " + name)
    return name


def _warn(path: Path, error: OSError) -> None:
    warn(
        f"can't use {path} ({error.strerror}), so names and scores won't be kept. "
        "LIGRETTO_DATA_DIR chooses another folder."
    )
