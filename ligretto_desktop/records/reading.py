"""From a file to JSON, however an editor has saved it."""

from __future__ import annotations

import json
import os
import re
from typing import Any

from ligretto_desktop.records.checking import check
from ligretto_desktop.records.model import Record, RecordError
from ligretto_desktop.records.words import plain, quote

MEGABYTES_MAX = 4
BYTES_MAX = MEGABYTES_MAX * 1_000_000

_OTHER_FORMATS = {
    b"{\\rtf": "rich text; save it as plain text",
    b"PK\x03\x04": "a zip archive or a word processor's document; save the record as plain text",
    b"\x1f\x8b": "compressed; unpack it first",
}
_TOKEN = re.compile(
    r'(?P<straight>"(?:[^"\\]|\\.)*(?:"|\\?\Z))'
    r'|[“”„‟](?P<curly>(?:[^"“”„‟\\]|\\.)*)["“”„‟]?'
    r"|(?P<word>[A-Za-z]+)"
    r"|(?P<gap>[^\S\n]|[\u200b\u2060\ufeff]|,(?=\s*[]}]))",
    re.DOTALL,
)


def load(path: str | os.PathLike[str]) -> Record:
    """Read and check a record. RecordError says in one line what is wrong with it."""
    try:
        if os.path.isdir(path):
            raise RecordError("this is a folder; name one record in it")
        with open(path, "rb") as file:
            return parse(file.read(BYTES_MAX + 1))
    except OSError as error:
        raise RecordError(f"{path}: can't read it: {error.strerror}") from None
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def parse(data: bytes) -> Record:
    if len(data) > BYTES_MAX:
        raise RecordError(f"too big: a record is at most {MEGABYTES_MAX} MB")
    for start, what in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise RecordError(f"this file is {what}")
    text = _decode(data)
    if not text.strip():
        raise RecordError("the file is empty")
    try:
        try:
            document = _parse_json(text)
        except json.JSONDecodeError:
            document = _parse_json(_TOKEN.sub(_straighten, text))
    except json.JSONDecodeError as error:
        raise RecordError(_explain(error)) from None
    except RecursionError:
        raise RecordError("not a record: its brackets are nested too deeply") from None
    return check(document)


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if not encoding.startswith("utf-8"):
            raise RecordError("not a record: it isn't text, or was cut short") from None
        text = data.decode("cp1252", "replace")  # what older Windows editors write
    return re.sub(r"\r\n?", "\n", text).rstrip("\0\x1a \t\n")


def _parse_json(text: str) -> Any:
    return json.loads(text, strict=False, object_pairs_hook=_object, parse_int=_integer)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        name = re.sub("[ -]", "_", plain(key))
        if name in found:
            raise RecordError(f"{quote(name)} is given twice; keep one")
        found[name] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > 18:
        raise RecordError(f"the number {digits[:18]}... is too big")
    return int(digits)


def _straighten(token: re.Match[str]) -> str:
    """Undo what editors and habit do to JSON: curly quotes, odd spaces, TRUE, a last comma."""
    if token.lastgroup == "curly":
        return f'"{token["curly"]}"'
    if token.lastgroup == "word":
        return token[0].lower()
    return " " if token.lastgroup == "gap" else token[0]


def _explain(error: json.JSONDecodeError) -> str:
    if not error.doc.lstrip().startswith(("{", "[")) and error.doc.strip():
        return (
            f'not a record: it starts with {quote(error.doc.split()[0][:12])}, and JSON with "{{"'
        )
    rest = error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return f"the file stops in mid-record, at line {error.lineno}; was it cut short?"
    where = f"line {error.lineno}, column {error.colno}"
    if error.msg == "Extra data":
        return f"{where}: there is more after the record's end; a file holds one match"
    return f"{where}: not valid JSON at {quote(rest[:12])} ({error.msg})"
