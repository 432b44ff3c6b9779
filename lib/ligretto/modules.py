"""Which code a board keeps in memory. On the desktop none of this matters, and all stays.

A board compiles a module as it imports it, which takes a tenth of a second or so. The app
therefore imports one a pass, and lets go of what a round doesn't need.
"""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_heap: Any = gc if hasattr(gc, "mem_free") else None


def forget(names: str) -> None:
    """Drop every module whose name starts with one of these. An import brings it back."""
    if _heap:
        for start in names.split():
            for name in list(sys.modules):
                if name.startswith(start):
                    del sys.modules[name]
                    parent, _, child = name.rpartition(".")
                    if hasattr(sys.modules.get(parent), child):
                        delattr(sys.modules[parent], child)
        gc.collect()


def forget_constructors(*objects: Any) -> None:
    """For objects that are the last of their class: together, 2 KB of `__init__`."""
    if _heap:
        for each in objects:
            type(each).__init__ = None


def load(name: str) -> None:
    """Code that is compiled among garbage ends up scattered, and leaves no big piece free."""
    if _heap and name not in sys.modules:
        gc.collect()
    __import__(name)


def load_class(name: str) -> Any:
    """Import a class by its full name, which is known only when it is needed."""
    module, _, title = name.rpartition(".")
    load(module)
    return getattr(sys.modules[module], title)


def heap_free() -> int:
    return _collected().mem_free() if _heap else 0


def heap_used() -> int:
    return _collected().mem_alloc() if _heap else 0


def _collected() -> Any:
    gc.collect()
    return gc
