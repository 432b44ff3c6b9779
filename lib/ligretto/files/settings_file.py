"""Reads settings.toml as editors leave it.

`os.getenv` won't do: it stumbles on a byte order mark, and differs between CircuitPython 10.1
and 10.2. A board forgets this module once the game has started.
"""

from __future__ import annotations

import os

from ligretto.files.encodings import decode
from ligretto.settings import Settings, SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

FILE_BYTES_MAX = 16384
# Notepad and TextEdit add these endings without showing them.
ENDINGS = ("", ".txt", ".toml")


def load(path: object, environ: Mapping[str, str] | None = None) -> Settings:
    """The settings in a file, which need not exist, with environment variables over them.

    Raises SetupError, which names the line and the nearest right key or value.
    """
    text = read(str(path))
    only_comments = all(line[:1] in "#" for line in text.replace("\r", "\n").split("\n"))
    if only_comments and not environ:
        return Settings()  # which spares a board the time to load the parser
    from ligretto.files.settings_lines import parse

    return parse(text, environ or {})


def read(path: str) -> str:
    """The file's text. A fresh drive has an empty settings.toml, so look beyond that."""
    texts = []
    for ending in ENDINGS:
        try:
            if os.stat(path + ending)[6] > FILE_BYTES_MAX:
                raise SetupError("settings.toml is over 16 KB, too big to be settings.")
            with open(path + ending, "rb") as file:
                texts.append(decode(file.read(), "settings.toml" + ending))
        except OSError as error:
            if error.args[0] != 2:  # anything but "no such file"
                raise SetupError(f"Can't read {path}{ending}: {error}") from None
    return "\n".join(text for text in texts if text)
