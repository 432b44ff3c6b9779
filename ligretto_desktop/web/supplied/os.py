"""MicroPython's own `os`, with the browser's entropy."""

import browser
from uos import *  # noqa: F403


def urandom(size: int) -> bytes:
    return bytes.fromhex(browser.entropy(size))
