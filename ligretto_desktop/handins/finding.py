"""Finds the files in a class's folder, and gives each a name that tells it from the others."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ligretto_desktop.errors import UserError, warn
from ligretto_desktop.handins import helpers

FILES_MAX = 100
_LOOKED_AT_MAX = 10_000
_PYTHON = re.compile(r"\.py(\.txt)?$", re.I)  # Notepad adds the .txt unasked
_NOBODYS = re.compile(r"\..*|~\$.*|__pycache__|__MACOSX|__init__\.py|thumbs\.db|desktop\.ini", re.I)
_OF_A_LESSON = re.compile(r"lesson[ _-]?([1-9])\b", re.I)
_NAMED_MAX = 5


def in_folder(folder: Path, lesson: int) -> list[Path]:
    """The Python files in it and below it that are somebody's answer to this lesson."""
    files = sorted(_walk(folder), key=_in_counting_order)
    found = _answers([path for path in files if _PYTHON.search(path.name)], lesson)
    # Whoever handed in only a .docx would otherwise be missing without a word.
    answered = {path.parent for path in found} - {folder}
    others = [
        str(path.relative_to(folder))
        for path in files
        if not _PYTHON.search(path.name) and answered.isdisjoint(path.parents)
    ]
    if others:
        more = f" and {len(others) - _NAMED_MAX} more" * (len(others) > _NAMED_MAX)
        warn(f"passed over what is not a .py file: {', '.join(others[:_NAMED_MAX])}{more}")
    if not found:
        raise UserError(f"there is no .py file in {folder}")
    return found


def among(paths: Sequence[Path], lesson: int) -> list[Path]:
    """The same for the files and folders that a wildcard has matched."""
    files = {file for path in paths for file in (_walk(path) if path.is_dir() else [path])}
    wanted = (file for file in files if _PYTHON.search(file.name) and not _is_nobodys(file))
    return _answers(sorted(wanted, key=_in_counting_order), lesson)


def _answers(files: Sequence[Path], lesson: int) -> list[Path]:
    """Leaves out helpers, and `lesson1.py` where it lies beside the answer to this lesson."""
    if len(files) > 10 * FILES_MAX:
        raise UserError(f"the limit is {FILES_MAX} hand-ins, and there are {len(files)} files")
    imported = {helper for path in files for helper in helpers.imported_by(path)}
    files = [path for path in files if path not in imported or helpers.is_a_bot(path)]
    with_this = {path.parent for path in files if _lesson_of(path) == lesson}
    return [
        path for path in files if path.parent not in with_this or _lesson_of(path) in (0, lesson)
    ]


def names_of(files: Sequence[Path]) -> list[str]:
    """`bot`, or with as many of its folders as it takes: `desk7/bot`."""
    parts = [(*Path(os.path.abspath(path)).parts[1:-1], _stem(path)) for path in files]
    names = []
    for own in parts:
        rivals, depth = [other for other in parts if other != own], 1
        while depth < len(own) and any(
            _ends(other, depth) == _ends(own, depth) for other in rivals
        ):
            depth += 1
        names.append("/".join(own[-depth:]))
    return names


def names_within(folder: Path, files: Sequence[Path]) -> list[str]:
    """With every folder below the class's, since that may be all that names the pupil."""
    return [(path.parent.relative_to(folder) / _stem(path)).as_posix() for path in files]


def numbered(names: Sequence[str]) -> list[str]:
    """A name that is taken gets `#2`."""
    given: list[str] = []
    copies: dict[str, int] = defaultdict(lambda: 1)
    for name in names:
        free = name
        while free in given:
            copies[name] += 1
            free = f"{name}#{copies[name]}"
        given.append(free)
    return given


def _walk(folder: Path) -> Iterator[Path]:
    looked_at = 0
    for here, folders, files in os.walk(folder, onerror=_pass_over):
        looked_at += len(folders) + len(files)
        if looked_at > _LOOKED_AT_MAX:
            raise UserError(f"{folder} holds over {_LOOKED_AT_MAX} files. Name the class's folder.")
        folders[:] = [name for name in folders if not _is_nobodys(Path(here, name))]
        yield from (Path(here, name) for name in files if not _NOBODYS.fullmatch(name))


def _is_nobodys(path: Path) -> bool:
    """Whether a system or an editor made it."""
    return bool(_NOBODYS.fullmatch(path.name)) or os.path.exists(path / "pyvenv.cfg")


def _pass_over(error: OSError) -> None:
    warn(f"passed over {error.filename}: {error.strerror}")


def _in_counting_order(path: Path) -> tuple[str, str]:
    """desk2 before desk10, and the same order on every system."""
    text = path.as_posix()
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), text.casefold()), text


def _stem(path: Path) -> str:
    return (_PYTHON.sub("", path.name) if _PYTHON.search(path.name) else path.stem) or path.name


def _ends(parts: Sequence[str], depth: int) -> list[str]:
    return [part.casefold() for part in parts[-depth:]]


def _lesson_of(path: Path) -> int:
    found = _OF_A_LESSON.search(path.name.replace("_", " "))
    return int(found[1]) if found else 0
