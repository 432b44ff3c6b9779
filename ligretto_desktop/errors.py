"""What reaches the console: one line for a mistake of the user's, and no library's chatter."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_STDERR = 2


class UserError(Exception):
    """Something that the user can put right. The message is one line that names the cause."""


def printable(text: str) -> str:
    """One line that can't steer the terminal, whatever a stranger's file or name has in it."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def warn(message: str) -> None:
    print(f"ligretto: {printable(message)}", file=sys.stderr)


@contextmanager
def quiet() -> Iterator[None]:
    """For the sound and video libraries, while they look for devices."""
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
