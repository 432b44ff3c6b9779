"""Writing files: whole or not at all, and never at the cost of somebody's work.

Every option that writes a file does so through an `Output`.
"""

from __future__ import annotations

import hashlib
import itertools
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ligretto_desktop.errors import UserError, warn

_OUTPUT_BYTES_MAX = 50_000_000  # no command writes so much, so a larger file needn't be read


class Output:
    """A file that a command is going to write. Make it before the work, since it may refuse.

    A receipt in the data folder says what a command last wrote to each path, and only that is
    replaced. With no receipt, as for a file from another computer, `has_our_form` says whether it
    looks like this command's. Looks can't prove that nobody has edited it, so it is kept aside.
    Bytes that are `known` are ones that the command has just made itself, and need no receipt.
    """

    def __init__(
        self,
        path: Path,
        command: str,
        has_our_form: Callable[[bytes], bool] = lambda _: False,
        make_folder: bool = False,
        known: bytes = b"",
    ) -> None:
        self.path, self._command, self._known = path, command, known
        self._target = Path(os.path.realpath(path))
        self._receipt = data_folder() / "outputs-1" / _digest(os.fsencode(self._target))
        self._check_the_place(make_folder)
        if self._is_replaceable():
            return
        if self._read_receipt().startswith(f"{command}:"):
            raise self._in_the_way(f"has been changed since `ligretto {command}` wrote it")
        if self._read_receipt() or not has_our_form(self._present()):
            raise self._in_the_way(f"is not as `ligretto {command}` writes it")

    def _is_replaceable(self) -> bool:
        """Whether the place is free, or has just what this command last wrote there."""
        present = self._present()
        return present in (b"", self._known) or self._read_receipt() == self._receipt_for(present)

    def write(self, content: bytes) -> None:
        try:
            # Asked again, since somebody may have saved the file while the command worked.
            if not self._is_replaceable() and self._present() != content:
                self._keep_aside()
            replace(self._target, content)
        except OSError as error:
            held = " Is it open elsewhere?" if isinstance(error, PermissionError) else ""
            raise UserError(f"Can't save {self.path}: {error.strerror}.{held}") from None
        with suppress(OSError):  # with no receipt, the next run only takes more care
            self._receipt.unlink(missing_ok=True)
            replace(self._receipt, self._receipt_for(content).encode())

    def _check_the_place(self, make_folder: bool) -> None:
        folder = next(each for each in self._target.parents if each.exists())
        if self._target.exists() and not self._target.is_file():
            raise UserError(f"{self.path} is a folder or a device. Name a file.")
        if not folder.is_dir() or (folder != self._target.parent and not make_folder):
            raise UserError(f"Can't save {self.path}: there is no folder {self.path.parent}.")
        if not all(os.access(each, os.W_OK) for each in (folder, self._target) if each.exists()):
            raise UserError(f"Can't save {self.path}: it or its folder is read-only.")

    def _present(self) -> bytes:
        try:
            with open(self._target, "rb") as file:
                return file.read(_OUTPUT_BYTES_MAX)
        except FileNotFoundError:
            return b""

    def _read_receipt(self) -> str:
        try:
            return self._receipt.read_text("ascii", "replace")
        except OSError:
            return ""

    def _receipt_for(self, content: bytes) -> str:
        return f"{self._command}:{_digest(content)}"

    def _keep_aside(self) -> None:
        stem, ending = self._target.stem, self._target.suffix
        spare = free_path(self._target.with_name(f"{stem}-old{ending}"))
        self._target.rename(spare)
        warn(f"the earlier {self.path} may have changes of yours, so it is kept as {spare.name}")

    def _in_the_way(self, why: str) -> UserError:
        return UserError(
            f"{self.path} is there already and {why}, so it is left as it is. "
            "Use another name, or move it away."
        )


def free_path(path: Path) -> Path:
    """This path, or else the first of `name-2`, `name-3` and so on that is not taken."""
    numbered = (path.with_name(f"{path.stem}-{n}{path.suffix}") for n in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))


def data_folder() -> Path:
    """Where we keep things between runs."""
    if chosen := os.environ.get("LIGRETTO_DATA_DIR"):
        return Path(chosen)
    from platformdirs import user_data_path  # here, since the simulator runs without libraries

    return user_data_path("ligretto", appauthor=False)


def replace(path: Path, content: bytes, draft: Path | None = None) -> None:
    """The content goes to a draft first, which is beside the file unless one is named."""
    draft = draft or path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
