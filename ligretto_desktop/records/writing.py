"""From a Record to a file."""

from __future__ import annotations

import contextlib
import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ligretto_core import cards
from ligretto_desktop.records.model import FORMAT, Handicap, Record


def save(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a record, making its folder. An old file is replaced whole or not at all."""
    target = Path(path)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    text = json.dumps(_document(record), ensure_ascii=False, indent=1) + "\n"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "wb") as file:
            file.write(text.encode("utf-8", "backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _document(record: Record) -> dict[str, Any]:
    document: dict[str, Any] = {"format": FORMAT, "variant": bool(record.variant)}
    if record.round_limit:
        document["round_limit"] = record.round_limit
    if any(record.names):
        document["names"] = record.names
    if any(handicap != Handicap() for handicap in record.handicaps):
        usual = asdict(Handicap())
        document["handicaps"] = [
            {key: value for key, value in asdict(handicap).items() if value != usual[key]}
            for handicap in record.handicaps
        ]
    document["rounds"] = [
        {"decks": [" ".join(map(cards.name, deck)) for deck in round_.decks], "moves": round_.moves}
        for round_ in record.rounds
    ]
    return document
