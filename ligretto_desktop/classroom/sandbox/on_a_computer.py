"""Sandboxes on a computer, where each is an instance of wasmtime's and runs in a thread."""

from __future__ import annotations

import atexit
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from ligretto_desktop.classroom.sandbox import wasm
from ligretto_desktop.classroom.sandbox.contract import TICK_SECONDS, Keeper, Trap

_starting = threading.Lock()
_aside = ThreadPoolExecutor(1)
_at_work: set[Keeper] = set()


def prepare() -> wasm.Wasm:
    """Compiles the sandbox if that is needed, or says why this computer has none."""
    with _starting:
        return _load()


def in_a_fit_thread(work: Callable[[], Any]) -> Any:
    """The main thread's stack may be small, and Ctrl-C there would be lost in wasmtime's calls."""
    if threading.current_thread() is threading.main_thread():
        return _aside.submit(work).result()
    return work()


class Instance(wasm.Instance):
    """Any thread may close it, and waits for the one that is running it."""

    def __init__(self, keeper: Keeper, memory_bytes: int) -> None:
        super().__init__(prepare(), keeper, memory_bytes)
        self._working, self._closed = threading.Lock(), False

    def seconds(self) -> float:
        """The processor's time, so that a busy computer costs nobody."""
        return time.thread_time()

    def call(self, export: str, argument: str) -> Any:
        with self._working:
            if self._closed:
                raise Trap
            _at_work.add(self.keeper)
            try:
                return super().call(export, argument)
            finally:
                _at_work.discard(self.keeper)

    def close(self) -> None:
        with self._working:
            self._closed = True
            super().close()


class Strand:
    """Work that takes turns with whoever started it. Only one of the two runs at a time."""

    def __init__(self, work: Callable[[], object]) -> None:
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._go, self._paused = threading.Lock(), threading.Lock()
        self._go.acquire()
        self._paused.acquire()

    def start(self) -> None:
        self._thread.start()
        self._paused.acquire()

    def resume(self) -> None:
        """Returns when the work pauses or ends."""
        self._go.release()
        self._paused.acquire()

    def pause(self) -> None:
        self._paused.release()
        self._go.acquire()

    def finish(self) -> None:
        """For work that has been told to end. After Ctrl-C it may be running."""
        if self._go.locked():
            self._go.release()
        self._thread.join()

    def _run(self, work: Callable[[], object]) -> None:
        try:
            work()
        finally:
            if self._paused.locked():
                self._paused.release()


@cache
def _load() -> wasm.Wasm:
    # These are slow to import, and a tournament of built-in bots needs no sandbox.
    from ligretto_desktop.classroom.sandbox import compiling, runtime

    shared = wasm.Wasm(*runtime.load())
    threading.stack_size(4 * compiling.STACK_BYTES)
    atexit.register(_stop_all)
    return shared


def _stop_all() -> None:
    """Python must not end while a thread is running a sandbox."""
    for keeper in list(_at_work):
        keeper.ask_to_stop()
    if _at_work:
        threading.Event().wait(2 * TICK_SECONDS)  # not time.sleep, which a fake board replaces
