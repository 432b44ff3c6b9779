"""Bytes to text. A board knows only UTF-8, and a computer also what other editors write."""

from __future__ import annotations

import sys

from ligretto.settings import SetupError

_KNOWN = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252"
_PADDING = "\0\x1a"  # a cut write leaves zeros at the end, and an old editor a Ctrl-Z


def decode(data: bytes, name: str) -> str:
    """The text in the file of this name. If it has none, SetupError says how to save it."""
    on_a_board = sys.implementation.name in ("circuitpython", "micropython")
    try:
        text = (data.decode() if on_a_board else _on_a_computer(data)).rstrip(_PADDING)
        if "\0" not in text:
            return text.replace("\ufeff", "")
    except UnicodeError:
        pass
    raise SetupError(name + " is not UTF-8 text. In your editor, choose Save As, and UTF-8.")


def _on_a_computer(data: bytes) -> str:
    from chardet import detect

    filled = data.rstrip(_PADDING.encode())
    data = data[: len(filled) + 3] if b"\0" in filled else filled  # a wide letter ends in zeros
    found = detect(data, max_bytes=len(data) + 1, include_encodings=_KNOWN.split())["encoding"]
    return data.decode(found, "replace").rstrip("\ufffd") if found else data.decode()
