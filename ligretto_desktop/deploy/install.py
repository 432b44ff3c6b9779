"""Writes files to a drive, losing nothing of the owner's. After a cut, running it again mends."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ligretto_desktop.deploy import drives, manifest
from ligretto_desktop.deploy.bundle import Files
from ligretto_desktop.deploy.manifest import Manifest, digest
from ligretto_desktop.errors import UserError
from ligretto_desktop.files import replace

_PART_FILE = "ligretto.part"


@dataclass
class Changes:
    write: Files = field(default_factory=dict)
    remove: list[str] = field(default_factory=list)
    keep_as: dict[str, str] = field(default_factory=dict)  # the owner's files that are in the way


def install(
    drive: Path, kit: str, files: Files, settings: Files, progress: Callable[[int, int], None]
) -> Changes:
    """`settings` are files that already hold all that the owner had in them."""
    old = Manifest.read(drive).changing_to(kit)
    changes = _compare(drive, files, old)
    changes.write = {
        name: content for name, content in settings.items() if _read(drive / name) != content
    } | changes.write
    new = manifest_of(kit, files)
    for name, digests in old.digests.items():
        if _is_the_owners(name):
            new.digests.setdefault(name, digests)
    both = Manifest(kit, dict(old.digests))
    for name, digests in new.digests.items():
        both.digests[name] = sorted({*digests, *old.digests.get(name, ())})
    _check_space(drive, changes, len(both.encode()))

    drive.mkdir(parents=True, exist_ok=True)
    for name, new_name in changes.keep_as.items():
        (drive / name).rename(drive / new_name)
    _write(drive, manifest.NAME, both.encode())
    for name in changes.remove:
        _remove(drive, name)
    # code.py comes last: a new board starts it as soon as it is there.
    for done, name in enumerate(sorted(changes.write, key=lambda name: name == "code.py"), 1):
        _write(drive, name, changes.write[name])
        progress(done, len(changes.write))
    _write(drive, manifest.NAME, new.encode())
    return changes


def manifest_of(kit: str, files: Files) -> Manifest:
    return Manifest(kit, {name: [digest(content)] for name, content in files.items()})


def size_on_drive(files: Files, cluster: int) -> int:
    folders = {folder for name in files for folder in PurePosixPath(name).parents[:-1]}
    return _in_clusters(map(len, files.values()), cluster) + len(folders) * max(cluster, 2048)


def _compare(drive: Path, files: Files, old: Manifest) -> Changes:
    changes = Changes()
    for name, content in files.items():
        present = _read(drive / name)
        if present == content:
            continue
        changes.write[name] = content
        # The start of our own file is what a pulled plug leaves.
        if present is not None and not old.owns(name, present) and not content.startswith(present):
            changes.keep_as[name] = _spare_name(drive, name)
    # CircuitPython runs code.txt in place of code.py, and x.py in place of x.mpy.
    rivals = ["code.txt", *(name[:-3] + "py" for name in files if name.endswith(".mpy"))]
    for name in dict.fromkeys([*old.digests, *rivals]):
        present = _read(drive / name)
        if present is None or name in files or _is_the_owners(name):
            continue
        if old.owns(name, present):
            changes.remove.append(name)
        elif name in rivals:
            changes.keep_as[name] = _spare_name(drive, name)
    return changes


def _is_the_owners(name: str) -> bool:
    """A bot or a kit's helper that we once copied is still the owner's work, and never stale."""
    return "/" not in name and name.endswith(".py") and name not in ("code.py", "boot.py")


def _spare_name(drive: Path, name: str) -> str:
    path = PurePosixPath(name)
    # In a folder, a spare .py file would pass for another kit or language.
    stem, ending = (name + ".old", "") if "/" in name else (path.stem + "_old", path.suffix)
    spares = (f"{stem}{count if count > 1 else ''}{ending}" for count in itertools.count())
    return next(spare for spare in spares if not (drive / spare).exists())


def _check_space(drive: Path, changes: Changes, manifest_bytes: int) -> None:
    if not changes.write:
        return
    free, cluster = drives.space_on(drive)
    replaced = [
        (drive / name).stat().st_size
        for name in [*changes.write, *changes.remove]
        if name not in changes.keep_as and (drive / name).exists()
    ]
    # Each file is written beside the one that it replaces, so the largest may be there twice.
    spare = [max(replaced, default=0), manifest_bytes]
    needed = size_on_drive(changes.write, cluster) + _in_clusters(spare, cluster)
    needed -= _in_clusters(replaced, cluster)
    if needed > free:
        raise UserError(
            f"{drive} has {free // 1024} KB free, and the game needs {-(-needed // 1024)} KB. "
            "Nothing was changed. Move some files off it, and empty its wastebasket."
        )


def _in_clusters(sizes: Iterable[int], cluster: int) -> int:
    return sum(-(-size // cluster) * cluster for size in sizes)


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def _write(drive: Path, name: str, content: bytes) -> None:
    if _read(drive / name) != content:
        replace(drive / name, content, drive / _PART_FILE)


def _remove(drive: Path, name: str) -> None:
    (drive / name).unlink()
    for folder in PurePosixPath(name).parents[:-1]:
        if not any((drive / folder).iterdir()):
            (drive / folder).rmdir()
