"""Game records: a match as JSON. docs/records.md describes the format."""

from ligretto_desktop.records.model import Handicap, Record, RecordedRound, RecordError
from ligretto_desktop.records.moves import spell_move
from ligretto_desktop.records.reading import load
from ligretto_desktop.records.replaying import replay
from ligretto_desktop.records.writing import save

__all__ = [
    "Handicap",
    "Record",
    "RecordError",
    "RecordedRound",
    "load",
    "replay",
    "save",
    "spell_move",
]
