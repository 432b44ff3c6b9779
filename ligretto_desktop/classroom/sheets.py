"""Marks for a spreadsheet: a workbook if the file's name ends in .xlsx, and otherwise CSV."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ligretto_desktop.errors import UserError, printable
from ligretto_desktop.files import Output

Cell = str | float | None
NOTES = "About the hand-in"

_OTHER_FORMATS = (".py", ".xls", ".xlsm", ".ods", ".numbers")
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# A spreadsheet takes these for a formula, a number, a date or a truth, even between quotes.
_NOT_TEXT = re.compile(
    rf"(?!\d of \d$)([\W\d]|(true|false)\s*$|({_MONTH})[a-z]*[\W\d]*\d\s*$)", re.I
)
# Where a comma is the decimal sign, it also starts a new cell at a semicolon.
_AFTER_A_SEMICOLON = re.compile(r'(?<=;)(?=[\s"]*[=+\-@])')
_WIDTH_MAX = 70  # letters in a column
_LINE_POINTS = 16


class Sheet:
    """Make it before the work, as any `Output`. `are_ours` tells the command's rows from others."""

    def __init__(
        self, path: Path, command: str, are_ours: Callable[[list[list[str]]], bool]
    ) -> None:
        if path.is_dir() or path.suffix.lower() in _OTHER_FORMATS:
            raise UserError(
                f"--csv takes the file to write, such as marks.csv or marks.xlsx, not {path}"
            )
        self._encode = _as_a_workbook if path.suffix.lower() == ".xlsx" else _as_csv
        self._output = Output(path, command, lambda content: are_ours(_rows_of_our_csv(content)))

    def save(self, rows: Sequence[Sequence[Cell]]) -> None:
        """The first row has the headings."""
        self._output.write(self._encode(rows))


def _as_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    return _joined([[_as_text(c) if isinstance(c, str) else c for c in row] for row in rows])


def _joined(rows: Sequence[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # the mark that Excel needs for ä


def _as_text(words: str) -> str:
    words = _AFTER_A_SEMICOLON.sub("'", printable(words))
    return "'" + words if _NOT_TEXT.match(words) else words


def _rows_of_our_csv(content: bytes) -> list[list[str]]:
    """None, unless the file is written just as we write, with every row as long as the first."""
    try:
        rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    except (UnicodeError, csv.Error):
        return []
    return rows if _joined(rows) == content and len(set(map(len, rows))) == 1 else []


def _as_a_workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    book.properties.creator = "Ligretto"
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Marks", "B2"
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column)
            if isinstance(value, str):
                cell.value = printable(value) or None
                cell.data_type = "s"  # whatever it starts with
                cell.quotePrefix = bool(_NOT_TEXT.match(value))  # and when it is edited, too
            else:
                cell.value = value
            cell.font = Font(name="Calibri", size=11, bold=row == 1)
            cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
        longest = max(len(str(value)) for value in values)
        sheet.row_dimensions[row].height = _LINE_POINTS * math.ceil(longest / _WIDTH_MAX)
    for cells in sheet.columns:
        widest = max(len(str(cell.value or "")) for cell in cells)
        sheet.column_dimensions[cells[0].column_letter].width = min(widest, _WIDTH_MAX) + 3
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()
