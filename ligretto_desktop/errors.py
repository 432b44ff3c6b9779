"""The one error that the command line reports without a traceback, and how it is worded."""

import sys


class UserError(Exception):
    """Something that the user can put right. The message is one line that names the cause."""


def printable(text: str) -> str:
    """One line that can't steer the terminal, whatever a stranger's file or name has in it."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def warn(message: str) -> None:
    print(f"ligretto: {printable(message)}", file=sys.stderr)
