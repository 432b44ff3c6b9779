"""From a file to JSON, however an editor has saved it."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from typing import Any

from ligretto.files.settings_file import text_of
from ligretto.settings import SetupError
from ligretto_desktop.records.checking import TEXT_LENGTH_MAX, by_key, check
from ligretto_desktop.records.model import Record, RecordError
from ligretto_desktop.records.words import quote

MEGABYTES_MAX = 4
BYTES_MAX = MEGABYTES_MAX * 1_000_000

_OTHER_FORMATS = {
    b"{\\rtf": "rich text; save it as plain text",
    b"PK\x03\x04": "a zip archive or a word processor's document; save the record as plain text",
    b"\x1f\x8b": "compressed; unpack it first",
}
# What word processors and web pages put for spaces and quotes.
_SPACES = re.compile(r"[^\S\n]|[\u200b\u2060]")
_QUOTES = re.compile("[“”„‟]")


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
    try:
        text = re.sub(r"\r\n?", "\n", text_of(data, "it")).rstrip()
        if not text:
            raise RecordError("the file is empty")
        return check(_document(text))
    except SetupError as error:
        raise RecordError(f"not a record: {error}") from None
    except RecursionError:
        raise RecordError("not a record: its brackets are nested too deeply") from None


def _document(text: str) -> Any:
    spaced = _SPACES.sub(" ", text)
    straight = _QUOTES.sub('"', spaced)
    for reading in (text, straight):
        try:
            return json.loads(reading, strict=False, object_pairs_hook=by_key, parse_int=_integer)
        except json.JSONDecodeError as error:
            complaint = _explain(error)
    if straight.lstrip().startswith("{") and straight.rstrip().endswith("}"):
        if max(map(len, re.findall(r'"([^"\n]*)"', straight)), default=0) > TEXT_LENGTH_MAX:
            limit = f"A text may have at most {TEXT_LENGTH_MAX} letters"
            raise RecordError(f"{complaint}. {limit}")  # before the slow reader below
        # YAML is JSON with room for TRUE and a last comma, and still refuses a file cut short.
        from ruamel.yaml import YAML
        from ruamel.yaml.error import YAMLError

        for reading in dict.fromkeys((straight, spaced)):
            with suppress(YAMLError, TypeError, ValueError):
                return YAML(typ="safe", pure=True).load(reading)
    raise RecordError(complaint)


def _integer(digits: str) -> int:
    if len(digits) > 18:
        raise RecordError(f"the number {digits[:18]}... is too big: the limit is 18 digits")
    return int(digits)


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
