"""Ends a process in which a pupil's file is stuck, and says afterwards where that was."""

import faulthandler
import os
import re
import signal
import sys
import threading
import time
from pathlib import Path


class Watchdog:
    """Ends the process when one call takes too long, and leaves a traceback that says where.

    faulthandler's timer works on every system, and no program can catch it or keep it waiting.
    Setting it is too slow to do for each call, so a thread puts it off while all is well.
    """

    def __init__(self, traceback_file: str, seconds: float) -> None:
        self.busy_with: object = None
        self._file = os.open(traceback_file, os.O_WRONLY | os.O_CREAT)
        self._seconds = seconds
        faulthandler.enable(self._file)

    def allow(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds, file=self._file, exit=True)

    def start(self) -> None:
        self.allow(self._seconds)
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        before = None
        while True:
            if self.busy_with is None or self.busy_with is not before:
                self.allow(self._seconds)
            before = self.busy_with
            time.sleep(self._seconds / 10)


def serve_the_parent() -> int:
    """Let the parent decide when this process ends. Returns the only way left to write to it.

    The parent holds our standard input open, so we end with it even if it is killed.
    """

    def end_with_it() -> None:
        os.read(from_parent, 1)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.dont_write_bytecode = True  # or a pupil's folder would get a __pycache__
    from_parent, to_parent = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nowhere, standard)
    threading.Thread(target=end_with_it, daemon=True).start()
    return to_parent


def why_it_ended(traceback_file: Path, path: str, otherwise: str) -> str:
    text = traceback_file.read_text("ascii", "replace") if traceback_file.exists() else ""
    name = path.encode("ascii", "backslashreplace").decode()
    found = re.search(rf'File "{re.escape(name)}", line (\d+)', text)
    where = f"{path} line {found[1]}" if found else path
    if text.startswith("Timeout"):
        return f"{where}: it took too long. Is there an endless loop?"
    return f"{where}: {otherwise}"
