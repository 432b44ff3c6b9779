"""Keeps the sound and video libraries' chatter off the console while they look for devices."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_STDERR = 2


@contextmanager
def quiet() -> Iterator[None]:
    if sys.stderr is None:  # started without a console
        yield
        return
    sys.stderr.flush()
    console = os.dup(_STDERR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(console, _STDERR)
        os.close(console)
