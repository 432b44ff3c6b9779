"""The drag-and-drop bundle, for computers on which nothing may be installed."""

import io
import zipfile
from pathlib import Path

from ligretto_desktop.deploy import manifest
from ligretto_desktop.deploy.install import manifest_of
from ligretto_desktop.deploy.job import Job
from ligretto_desktop.errors import UserError
from ligretto_desktop.files import replace

_HOW_TO = """\
Ligretto for: {title}

1. The board needs CircuitPython 10, from circuitpython.org/downloads.
2. If its CIRCUITPY drive has a code.py, boot.py or settings.toml that you want, copy them off.
3. Unpack this bundle and drag everything in it onto the drive. Merge folders, don't replace them.
   A Mac's Finder adds hidden files that can fill a small drive. There, use Terminal:
   cp -RX UNPACKED_FOLDER/ /Volumes/CIRCUITPY
4. Eject the drive, then unplug the board and plug it in again.
"""


def write_zip(path: Path, job: Job) -> None:
    if path.exists() and not (path.is_file() and _is_a_bundle(path)):
        raise UserError(f"{path} is there already, and is not a Ligretto bundle. Use another name.")
    files = job.files | job.settings
    files[manifest.NAME] = manifest_of(job.kit.label, job.files).encode()
    files["ligretto-readme.txt"] = _HOW_TO.format(title=job.kit.title).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(files):
            archive.writestr(name, files[name])
    replace(path.resolve(), packed.getvalue())


def _is_a_bundle(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return path.stat().st_size == 0
    with zipfile.ZipFile(path) as archive:
        return manifest.NAME in archive.namelist()
