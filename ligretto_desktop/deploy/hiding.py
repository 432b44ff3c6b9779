"""Finds what a board would import in place of one of our modules.

CircuitPython looks in the drive's root before lib/. In one folder, it takes x/ before x.py, and
that before x.mpy. A drive's names ignore case.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

_FOLDER = "/"


def hiders(drive: Path, names: Iterable[str]) -> list[str]:
    """The files and folders on the drive that would hide these files, or stand in their place."""
    names = list(names)
    rivals = {rival.lower() for name in names for rival in _rivals(PurePosixPath(name))}
    rivals -= {name.lower() for name in names}
    found = []
    for folder in sorted({folder for name in names for folder in PurePosixPath(name).parents}):
        for path in sorted((drive / folder).iterdir()) if (drive / folder).is_dir() else ():
            name = (folder / path.name).as_posix()
            if name.lower() + _FOLDER * path.is_dir() in rivals:
                found.append(name)
    return found


def _rivals(path: PurePosixPath) -> Iterator[str]:
    yield f"{path}{_FOLDER}"
    yield from map(str, path.parents[:-1])  # a file where we need a folder
    if str(path) == "code.py":
        yield "code.txt"
    elif path.suffix in (".py", ".mpy") and str(path) != "boot.py":
        yield f"{path.with_suffix('')}{_FOLDER}"
        yield str(path.with_suffix(".py"))
        if path.parts[0] == "lib":
            top = PurePosixPath(path.parts[1]).stem
            yield from (top + ending for ending in (_FOLDER, ".py", ".mpy"))
