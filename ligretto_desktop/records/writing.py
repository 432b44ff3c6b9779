"""From a Record to a file."""

from __future__ import annotations

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ligretto_core import cards
from ligretto_desktop.files import replace
from ligretto_desktop.records.model import FORMAT, Handicap, Record


def save(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a record, making its folder. An old file is replaced whole or not at all."""
    text = json.dumps(_document(record), ensure_ascii=False, indent=1) + "\n"
    try:
        replace(Path(path), text.encode("utf-8", "backslashreplace"))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name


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
