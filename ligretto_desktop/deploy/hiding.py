"""Finds what a board would import in place of one of our modules.

CircuitPython looks in the drive's root before lib/. In one folder, it takes x/ before x.py, and
that before x.mpy. From 10.3 on, a folder with no __init__ comes last. A drive's names ignore case.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

_FOLDER = "/"


def hiders(drive: Path, names: Iterable[str]) -> list[str]:
    """The files and folders on the drive that would hide these files, or stand in their place."""
    names = list(names)
    rivals = {rival.lower() for name in names for rival in _rivals(PurePosixPath(name))}
    rivals |= {rival.lower() for rival in _rivals_of_bare_folders(names)}
    rivals -= {name.lower() for name in names}
    found = []
    for folder in sorted({folder for name in names for folder in PurePosixPath(name).parents}):
        for path in sorted((drive / folder).iterdir()) if (drive / folder).is_dir() else ():
            name = (folder / path.name).as_posix()
            if (name.lower() + _FOLDER if path.is_dir() else name.lower()) in rivals:
                found.append(name)
    return found


def _rivals_of_bare_folders(names: list[str]) -> Iterator[str]:
    modules = [PurePosixPath(name) for name in names if name.endswith((".py", ".mpy"))]
    packages = {module.parent for module in modules if module.stem == "__init__"}
    folders = {folder for module in modules for folder in module.parents[:-1]}
    for folder in folders - packages - {PurePosixPath("lib")}:
        yield from (f"{folder}.py", f"{folder}.mpy")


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
