"""MicroPython for WebAssembly, which its makers publish only as an npm package."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from ligretto_desktop.errors import UserError, warn
from ligretto_desktop.files import replace

PACKAGE = "@micropython/micropython-webassembly-pyscript@1.27.0"
# As `npm pack --json` prints it, under "integrity".
SHA512 = "DnXx4EqxgkeaFESrS3uKrL7mLMk4mRTd0mMzaOd3HUSiZUOAE7t11uLnjf3ftF87N2xm4knHnWEKcVK4IYIUDA=="
TARBALL = PACKAGE.lstrip("@").replace("/", "-").replace("@", "-") + ".tgz"

_BYTES_MAX = 1_000_000  # several times its size
_NPM_SECONDS = 90
_ELSEWHERE = f"run `npm pack {PACKAGE}` on any computer, and give that file with --runtime FILE"


class Runtime(NamedTuple):
    script: str
    wasm: bytes


def load(tarball: Path | None = None) -> Runtime:
    """From this file, or else from the cache, or else through npm."""
    folder = os.environ.get("LIGRETTO_DATA_DIR") or user_cache_path("ligretto", appauthor=False)
    cached = Path(folder, TARBALL)
    if tarball:
        data = _if_pinned(tarball)
        if not data:
            raise UserError(
                f"{tarball} isn't {TARBALL}: its checksum differs. Instead, {_ELSEWHERE}."
            )
    elif os.path.isfile(cached) and (data := _if_pinned(cached)):
        return _unpack(data)
    else:
        data = _fetch()
    try:
        replace(cached, data)
    except OSError as error:
        warn(f"can't keep MicroPython in {folder} for next time: {error.strerror}")
    return _unpack(data)


def _if_pinned(path: Path) -> bytes:
    with open(path, "rb") as file:
        data = file.read(_BYTES_MAX)
    return data if hashlib.sha512(data).digest() == base64.b64decode(SHA512) else b""


def _fetch() -> bytes:
    npm = shutil.which("npm")
    if not npm:
        raise UserError(f"the page needs MicroPython. Install Node.js with npm, or {_ELSEWHERE}.")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", PACKAGE, "--ignore-scripts", "--fetch-retries=0"]
        try:
            done = subprocess.run(
                command, cwd=folder, capture_output=True, errors="replace", timeout=_NPM_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise UserError(f"npm got no answer. Check the network, or {_ELSEWHERE}.") from None
        fetched = Path(folder, TARBALL)
        if not fetched.exists():
            said = [line for line in done.stderr.splitlines() if " warn " not in line.lower()]
            cause = said[0][:100] if said else f"exit status {done.returncode}"
            raise UserError(
                f"npm couldn't fetch MicroPython ({cause}). Check the network, or {_ELSEWHERE}."
            )
        if data := _if_pinned(fetched):
            return data
    raise UserError(f"npm gave a {TARBALL} whose checksum differs. Instead, {_ELSEWHERE}.")


def _unpack(data: bytes) -> Runtime:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        files = {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
    return Runtime(files["package/micropython.mjs"].decode(), files["package/micropython.wasm"])
