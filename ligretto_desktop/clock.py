"""Game time on a computer, as `supervisor.ticks_ms` counts it on a board."""

import time

from ligretto_core.ticks import MASK


def ticks_ms() -> int:
    # Not `monotonic`: on Windows before Python 3.13 it moves in steps of 15.6 ms.
    return time.perf_counter_ns() // 1_000_000 & MASK
