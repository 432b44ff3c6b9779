"""Plays heats on several cores. Each bot still meets its own in order, so nothing changes."""

import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from itertools import islice
from multiprocessing import get_context, parent_process
from typing import TypeVar

from ligretto_desktop.tournament.heats import Heat

Result = TypeVar("Result")
_HEATS_AHEAD = 50


def share_out(
    heats: Iterator[Heat], task: Callable[[Heat], Callable[[], Result]], cores: int
) -> Generator[tuple[Heat, Result], None, None]:
    """`task` is asked for a heat only once its bots' earlier results have been handed back."""
    if cores == 1:
        yield from ((heat, task(heat)()) for heat in heats)
        return
    # Or a pupil's random.py in the working folder would hide Python's own from the new processes.
    os.environ["PYTHONSAFEPATH"] = "1"
    pool = ProcessPoolExecutor(cores, get_context("spawn"), _serve_the_parent)
    waiting: list[Heat] = []
    running: dict[Future[Result], Heat] = {}
    try:
        while (waiting := [*waiting, *islice(heats, _HEATS_AHEAD - len(waiting))]) or running:
            busy = {bot for heat in running.values() for bot in heat.bots}
            for heat in list(waiting):
                if busy.isdisjoint(heat.bots):
                    waiting.remove(heat)
                    running[pool.submit(task(heat))] = heat
                busy.update(heat.bots)
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(done), done.result()
    finally:
        pool.shutdown(wait=not running, cancel_futures=True)


def _serve_the_parent() -> None:
    def end_with_it() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the tournament, which ends us
    threading.Thread(target=end_with_it, daemon=True).start()
