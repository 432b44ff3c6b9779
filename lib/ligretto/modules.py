"""Loading code on a board, which compiles a module as it imports it, and weighing its heap."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ON_A_SMALL_HEAP = hasattr(gc, "mem_free")
unfinished: list[str] = []  # the module that is loading, or that ran out of memory


def collect() -> None:
    if ON_A_SMALL_HEAP:
        gc.collect()


def forget(folders: list[str]) -> None:
    """On a computer nothing ever leaves.

    Code that a living object uses stays even so, but for the `__init__` of each class that a
    module lists as `MADE_ONCE`.
    """
    if not (folders and ON_A_SMALL_HEAP):
        return
    names = [name for name in sys.modules if name in folders or name.rpartition(".")[0] in folders]
    for name in names:
        make_no_more(getattr(sys.modules.pop(name), "MADE_ONCE", ()))
        parent, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(parent), child):
            delattr(sys.modules[parent], child)
    collect()
    kept = sys.modules.copy()
    sys.modules.clear()  # or a board's dict would keep the largest size that it ever had
    sys.modules.update(kept)


def make_no_more(classes: tuple[Any, ...]) -> None:
    for each in classes:
        each.__init__ = None  # after `del`, a board's collector would still find it


def load(name: str) -> Any:
    if name not in sys.modules:
        collect()  # code that is compiled among garbage ends up scattered, and leaves no big piece
        unfinished[:] = [name]
        __import__(name)
        unfinished.clear()
    return sys.modules[name]


def find(name: str) -> Any:
    """A class, by its module's name and its own."""
    module, own = name.rsplit(".", 1)
    return getattr(load(module), own)


def heap_free() -> int:
    collect()
    return gc.mem_free() if ON_A_SMALL_HEAP else 0  # type: ignore[attr-defined]


def heap_used() -> int:
    collect()
    return gc.mem_alloc() if ON_A_SMALL_HEAP else 0  # type: ignore[attr-defined]
