"""The line between a table and a bot's process."""

from collections.abc import Callable
from contextlib import ExitStack
from multiprocessing.connection import Connection

PRINTED, MISTAKE, LAST_WORDS = b"p", b"m", b"x"
Note = tuple[bytes, str]  # one of those kinds, and a text


class Line:
    """A connection each way. With one for both, reading a message wakes its sender for nothing."""

    def __init__(self, connect: Callable[[], Connection]) -> None:
        with ExitStack() as opened:
            self.to_bot, self.to_table = (opened.enter_context(connect()) for _ in range(2))
            self.close = opened.pop_all().close
