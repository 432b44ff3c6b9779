"""A tournament's results for a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from ligretto_desktop.errors import UserError, printable
from ligretto_desktop.files import Output
from ligretto_desktop.sim.margins import margin
from ligretto_desktop.tournament.entrants import Entrant
from ligretto_desktop.tournament.results import ranking

_HEADINGS = "Name,Place,Points a round,Margin,Rounds,Stops,Mistakes,First mistake,File"
_CELL = r'(?:[^",]*|"(?:[^"]|"")*")'
_ROW = re.compile(rf"{_CELL},(\d+,-?\d+\.\d+,[\d.]*|,,),\d+,\d+,(0,|[1-9]\d*,{_CELL}),{_CELL}\r\n")
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# A spreadsheet takes these for a formula, a number, a date or a truth, even between quotes.
_NOT_TEXT = re.compile(rf"[\W\d]|(true|false)\s*$|({_MONTH})[a-z]*[\W\d]*\d\s*$", re.I)
# Where a comma is the decimal sign, it also starts a new cell at a semicolon.
_AFTER_A_SEMICOLON = re.compile(r'(?<=;)(?=[\s"]*[=+\-@])')


def output(path: Path) -> Output:
    if path.is_dir() or path.suffix.lower() == ".py":
        raise UserError(f"--csv takes the file to write, such as marks.csv, not {path}")
    return Output(path, "tournament", _are_marks)


def _are_marks(content: bytes) -> bool:
    heading, _, rest = content.decode("utf-8", "replace").partition("\r\n")
    return heading == "\ufeff" + _HEADINGS and all(map(_ROW.fullmatch, rest.splitlines(True)))


def save(entrants: Sequence[Entrant], to: Output) -> None:
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(_HEADINGS.split(","))
    ranked = ranking(entrants)
    means = [fmean(each.scores) for each in ranked]
    for entrant in [*ranked, *(each for each in entrants if not each.scores)]:
        place = points = doubt = None
        if entrant.scores:
            mean, doubt = fmean(entrant.scores), margin(entrant.scores)
            place, points, doubt = means.index(mean) + 1, round(mean, 2), doubt and round(doubt, 2)
        counts = (len(entrant.scores), entrant.stops, len(entrant.mistakes))
        texts = (entrant.mistakes[0] if entrant.mistakes else "", entrant.path or "")
        rows.writerow([_text(entrant.name), place, points, doubt, *counts, *map(_text, texts)])
    to.write(text.getvalue().encode("utf-8-sig"))  # the mark that Excel needs for ä


def _text(words: str) -> str:
    words = _AFTER_A_SEMICOLON.sub("'", printable(words))
    return "'" + words if _NOT_TEXT.match(words) else words
