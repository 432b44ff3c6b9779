"""The libraries that the owner has put on a drive, by hand or with circup."""

from pathlib import Path

from ligretto_desktop.deploy.manifest import Manifest

MPY_HEADER = (
    b"C\x06"  # CircuitPython, format 6. MicroPython's compiler of the same name writes "M".
)


def on_drive(drive: Path | None) -> frozenset[str]:
    """The names that the board can import without us. A .mpy for another version is no use."""
    if drive is None:
        return frozenset()
    ours = Manifest.read(drive)

    def usable(path: Path) -> bool:
        if path.suffix not in (".py", ".mpy") or path.name[0] == "." or not path.is_file():
            return False
        content = path.read_bytes()
        loads = path.suffix == ".py" or content.startswith(MPY_HEADER)
        return loads and not ours.owns(path.relative_to(drive).as_posix(), content)

    found = [*drive.glob("[!.]*"), *drive.glob("lib/[!.]*")]
    return frozenset(path.stem for path in found if any(map(usable, [path, *path.glob("*")])))
