"""Starts a sandbox, and stops it when it has had its time. All of pupils' code goes through here.

A sandbox is linked to clocks, random numbers and its listener. It has no way to reach a file, a
network or a process. What it says may be forged by the pupil's code, so it is never trusted.
"""

from __future__ import annotations

import atexit
import ctypes
import json
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from types import SimpleNamespace
from typing import Any

from ligretto.settings import SetupError
from ligretto_desktop.classroom.sandbox import compiling, runtime
from ligretto_desktop.classroom.sandbox.hand_in import HandIn

MEMORY_MB = 64
TOO_LONG = "it took too long. Is there an endless loop?"
TOO_BIG = f"it needs over {MEMORY_MB} MB of memory. Is there a list that grows for ever?"
# What a listener raises when a message isn't of the form that `inside/` gives it.
NONSENSE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)

_TICK_SECONDS = 0.05
_TICKS_TO_LOCATE = 20
_MESSAGE_LETTERS_MAX = 4_000_000
_RANDOM_BYTES_MAX = 1 << 16
_NANO = 10**9

_starting = threading.Lock()
_this_thread = threading.local()  # has the `sandbox` that it is running
_at_work: set[Sandbox] = set()


class Stopped(SetupError):
    """The sandbox runs no more. The message names the file, the line if it can, and the cause."""


class Sandbox:
    """`listener` is called with each message from inside, and what it returns goes back."""

    def __init__(self, hand_in: HandIn, what: str, listener: Callable[..., object]) -> None:
        self.computed = self.slept = 0.0  # seconds, in this turn
        self._hand_in, self._what, self._listener = hand_in, what, listener
        self._seconds = self._began = self._clock_ahead = 0.0
        self._last_words = ""
        self._locating = self._wanted_out = False
        self._working = threading.Lock()
        with _starting:
            self._wasm = wasm = _wasm()
            self._store = wasm.new_store()
            instance = wasm.linker.instantiate(self._store, wasm.component)
        self._exports = {
            name: self._export(instance, name) for name in ("start", "choose", "locate")
        }

    def start(self, kind: str, job: dict[str, object], seconds: float) -> None:
        """Run the hand-in as a "bot" or on a "pico"."""
        self.call("start", json.dumps([kind, self._hand_in, job]), seconds)

    def call(self, export: str, argument: str, seconds: float) -> Any:
        """A turn of at most so many seconds of processor time, so a busy computer costs nobody."""
        if threading.current_thread() is threading.main_thread():
            # Its stack may be small, and Ctrl-C there would be lost in a call back from wasmtime.
            return self._wasm.aside.submit(self.call, export, argument, seconds).result()
        with self._working:
            _this_thread.sandbox, self._seconds = self, seconds
            if self._wanted_out:
                raise self.nonsense()
            _at_work.add(self)
            self.new_turn()
            try:
                return self._exports[export](self._store, argument)
            except self._wasm.error as error:
                self._wanted_out = True
                self._store.close()
                raise Stopped(self._last_words or self._explain(str(error))) from None
            finally:
                self.computed = time.thread_time() - self._began
                _this_thread.sandbox = None
                _at_work.discard(self)

    def new_turn(self) -> float:
        """For a listener, when a program has paused as it should. Returns the last turn's time."""
        before, self._began, self.slept = self._began, time.thread_time(), 0.0
        return self._began - before

    def ask_to_stop(self) -> None:
        self._wanted_out = True

    def close(self) -> None:
        self.ask_to_stop()
        with self._working:
            self._store.close()

    def nonsense(self) -> Stopped:
        return Stopped(self._explain(""))

    def _export(self, instance: Any, name: str) -> Any:
        function = instance.get_func(self._store, name)
        kind = function.type(self._store)
        # Wasmtime looks these up in every call, which takes as long as the rest of a bot's move.
        known = SimpleNamespace(params=kind.params, result=kind.result)
        function.type = lambda _: known
        return function

    def _explain(self, trap: str) -> str:
        if "call stack exhausted" in trap:
            return f"{self._hand_in.name}: it goes too deep. Does a function call itself for ever?"
        return f"{self._hand_in.name}: the {self._what} stopped its Python."

    def _stop(self, line: int, cause: str) -> Exception:
        """Raising this in a call from inside ends the sandbox, which can't catch it."""
        where = f" line {line}" if line else ""
        self._last_words = self._last_words or f"{self._hand_in.name}{where}: {cause}"
        error: Exception = self._wasm.error(cause)
        return error

    def _keep_time(self, context: Any) -> None:
        """The one guard against endless loops. Wasmtime calls it from whatever is running."""
        if self._wanted_out or self._locating:
            raise self._stop(0, TOO_LONG)
        if time.thread_time() - self._began + self.slept > self._seconds:
            raise self._stop_where_it_is(context)

    def _stop_where_it_is(self, context: Any) -> Exception:
        """As a debugger would, this asks Python for its line in the middle of what it is doing."""
        line = 0
        if not self._locating:
            self._locating = True
            self._store.set_epoch_deadline(_TICKS_TO_LOCATE)
            with suppress(self._wasm.error):
                line = self._exports["locate"](context)
        return self._stop(line, TOO_LONG)

    def _hear(self, context: Any, message: str) -> str:
        if len(message) > _MESSAGE_LETTERS_MAX:
            raise self._stop(0, "it prints or sends too much at once.")
        try:
            kind, *words = json.loads(message)
            if kind == "memory":
                raise self._stop(int(words[0]), TOO_BIG)
            if kind == "sleep":  # it counts against the turn, but nobody has to wait for it
                self.slept += (seconds := max(0.0, float(words[0])))
                self._keep_time(context)
                self._clock_ahead += seconds
                return "null"
            return json.dumps(self._listener(kind, *words))
        except (Stopped, *NONSENSE):
            raise self._wasm.error("nonsense") from None


class _Wasm:
    """What all the sandboxes share."""

    def __init__(self) -> None:
        self.engine, self.component = runtime.load()
        import wasmtime
        from wasmtime import _bindings
        from wasmtime.component import Linker

        self._wasmtime, self.error = wasmtime, wasmtime.WasmtimeError
        self.linker = Linker(self.engine)
        self._link()
        # Wasmtime's C library has a call for the deadline that its Python classes don't offer.
        self._set_guard = _bindings._wasmtime_store_epoch_deadline_callback
        _, guard, _, finalizer = self._set_guard.argtypes
        self._guard = (guard(self._on_tick), None, finalizer())  # type: ignore[call-arg, misc]
        threading.stack_size(4 * compiling.STACK_BYTES)
        self.aside = ThreadPoolExecutor(1)
        threading.Thread(target=self._tick, daemon=True).start()
        atexit.register(_stop_all)

    def new_store(self) -> Any:
        store = self._wasmtime.Store(self.engine)
        store.set_limits(memory_size=MEMORY_MB << 20)
        store.set_epoch_deadline(1)
        self._set_guard(store.ptr(), *self._guard)
        return store

    def _link(self) -> None:
        def monotonic(_: object) -> int:
            return time.monotonic_ns() + int(_this_thread.sandbox._clock_ahead * _NANO)

        def wall(_: object) -> object:
            now = time.time_ns() + int(_this_thread.sandbox._clock_ahead * _NANO)
            return SimpleNamespace(seconds=now // _NANO, nanoseconds=now % _NANO)

        def wait(context: object, _: int) -> None:
            """As for a lock, which nothing could ever release."""
            raise _this_thread.sandbox._stop_where_it_is(context)

        def random_bytes(_: object, count: int) -> bytes:
            if count > _RANDOM_BYTES_MAX:
                raise self.error("too many random bytes")
            return os.urandom(count)

        given: dict[str, dict[str, Any]] = {
            "wasi:cli/environment": {"get-environment": _none, "get-arguments": _none},
            "wasi:filesystem/preopens": {"get-directories": _none},
            "wasi:clocks/monotonic-clock": {
                "now": monotonic,
                "subscribe-duration": wait,
                "subscribe-instant": wait,
            },
            "wasi:clocks/wall-clock": {"now": wall},
            "wasi:random/random": {"get-random-bytes": random_bytes},
        }
        self.linker.define_unknown_imports_as_traps(self.component)
        self.linker.allow_shadowing = True
        with self.linker.root() as root:
            root.add_func("ask", lambda *call: _this_thread.sandbox._hear(*call))
            for name in self.component.type.imports(self.engine):
                if functions := given.get(name.partition("@")[0]):
                    with root.add_instance(name) as interface:
                        for each in functions.items():
                            interface.add_func(*each)

    def _tick(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            self.engine.increment_epoch()

    def _on_tick(self, context: Any, _: object, ticks_more: Any, __: object) -> int:
        """Returns 0 to go on, or the address of the error to stop with."""
        try:
            if sandbox := getattr(_this_thread, "sandbox", None):
                sandbox._keep_time(self._wasmtime.StoreContext(context))
        except self.error as error:
            return ctypes.cast(error._consume(), ctypes.c_void_p).value or 0
        ticks_more[0] = 1
        return 0


_wasm = cache(_Wasm)


def prepare() -> None:
    """Compile now if that is needed, or say why there is no sandbox."""
    with _starting:
        _wasm()


def _none(_: object) -> list[object]:
    return []


def _stop_all() -> None:
    """Python must not end while a thread is running a sandbox."""
    for sandbox in list(_at_work):
        sandbox.ask_to_stop()
    time.sleep(2 * _TICK_SECONDS if _at_work else 0)
