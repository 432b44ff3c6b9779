"""A serial port: a board's USB data port, or a UART adapter that makes us one of a ring."""

import contextlib
import errno
import os
import sys

import serial

from ligretto.links.uart import BAUD, UartLink
from ligretto_core.ticks import age
from ligretto_desktop.errors import warn

REOPEN_MS = 500
BUFFER_BYTES = 4096


class SerialLink(UartLink):
    """The boards' own ring driver. A board on USB marks its frames as not to be passed on."""

    name = "serial"

    def __init__(self, port: str) -> None:
        self._cable = _Cable(port)
        super().__init__(self._cable, int.from_bytes(os.urandom(3), "little"))
        self._tried_at: int | None = None
        self.trouble = self._cable.trouble

    def send(self, packet: memoryview, now: int) -> bool:
        taken = len(self._cable.outbox) < BUFFER_BYTES // 2 and super().send(packet, now)
        self._cable.flush()
        return taken

    def receive_into(self, buffer: bytearray, now: int) -> int:
        cable = self._cable
        if cable.trouble and (self._tried_at is None or age(now, self._tried_at) >= REOPEN_MS):
            self._tried_at = now
            self.ring_size = 0
            cable.open()
        cable.fetch()
        size = super().receive_into(buffer, now)
        cable.flush()
        self.trouble = cable.trouble
        return size


class _Cable:
    """Makes a pyserial port look like a `busio.UART` that never blocks and never raises."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._serial: serial.Serial | None = None
        self._inbox = bytearray()
        self.outbox = bytearray()
        self.trouble = ""
        self.open()

    @property
    def in_waiting(self) -> int:
        return len(self._inbox)

    def readinto(self, buffer: memoryview) -> int:
        count = min(len(buffer), len(self._inbox))
        buffer[:count] = self._inbox[:count]
        del self._inbox[:count]
        return count

    def write(self, data: memoryview) -> None:
        if self._serial and len(self.outbox) < BUFFER_BYTES:
            self.outbox += data

    def deinit(self) -> None:
        self._hang_up("")  # with no trouble, nothing tries to open it again

    def open(self) -> None:
        try:
            self._serial = serial.Serial(
                self._path, BAUD, timeout=0, write_timeout=0, exclusive=True
            )
            self.trouble = ""
        except Exception as error:  # noqa: BLE001 - pyserial lets termios.error through too
            number = getattr(error, "errno", None)
            busy = isinstance(error.__context__, BlockingIOError)
            cause = "another program has it" if busy else os.strerror(number) if number else error
            refused = number == errno.EACCES and sys.platform == "linux"
            trouble = f"Can't open {self._path}: {'join the dialout group' if refused else cause}"
            if refused and trouble != self.trouble:  # a handheld's screen has no room for how
                warn(f"{trouble}. Run `sudo usermod -aG dialout $USER`, then log in again.")
            self.trouble = trouble

    def fetch(self) -> None:
        if self._serial and len(self._inbox) < BUFFER_BYTES:
            try:
                self._inbox += self._serial.read(BUFFER_BYTES - len(self._inbox))
            except OSError:
                self._hang_up(f"{self._path} was unplugged")

    def flush(self) -> None:
        if not (self._serial and self.outbox):
            return
        try:
            del self.outbox[: _write_without_waiting(self._serial, bytes(self.outbox))]
        except OSError:
            self._hang_up(f"{self._path} was unplugged")

    def _hang_up(self, trouble: str) -> None:
        if self._serial:
            with contextlib.suppress(OSError):
                self._serial.close()
        self._serial = None
        self.outbox.clear()
        self.trouble = trouble


def _write_without_waiting(port: serial.Serial, data: bytes) -> int:
    if os.name != "posix":
        # Windows finishes a write in the background, and pyserial can track only one at a time.
        return 0 if port.out_waiting else port.write(data) or 0
    # pyserial spins for ever on a full port when write_timeout is 0, so go round it.
    try:
        return os.write(port.fileno(), data)
    except BlockingIOError:
        return 0
