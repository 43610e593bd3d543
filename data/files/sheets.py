"""Turning a CSV file or a workbook into rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from defusedxml import DefusedXmlException

from data.files.formulas import from_cell
from rules.numbers import unambiguous
from rules.refusal import Refusal

LARGEST_FILE = 10 * 2**20  # the most that Discord lets an export be
LARGEST_DOCUMENT = 2**20  # of Markdown, which is slow to read, and which no export is
SEPARATORS = ",;\t|"

Grid: TypeAlias = list[tuple[int, list[str]]]  # each row that is not empty, with its number

WIDEST, LONGEST = 256, 20_000

_LARGEST_WORKBOOK = 2**20  # unpacked; these are slow to read, and no export is one
_END = "\x00"
_RULING = re.compile(r":?[-–—]+:?")


def check_size(size: int, most: int = LARGEST_FILE, what: str = "That file is") -> None:
    if size > most:
        raise Refusal(f"{what} over {most // 2**20} MB, the limit. Save only the roster in it.")


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. In Excel, use Save As and choose “CSV UTF-8” or "
            "“Excel Workbook (.xlsx)”; elsewhere, pick the UTF-8 encoding."
        ) from None


def is_ruling(cells: list[str]) -> bool:
    """Such as the `|---|---|` under a Markdown table's header."""
    return any(cells) and all(_RULING.fullmatch(cell) for cell in cells if cell)


def csv_grid(text: str, separator: str) -> Grid:
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    grid: Grid = []
    number, row = 0, [_END]
    try:
        # A row at a time, so that other threads can run.
        for number, row in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            if any(row) and any(cells := [from_cell(cell.strip()) for cell in row]):
                grid.append((number, cells))
            if len(grid) > LONGEST:
                raise Refusal(f"That file has over {LONGEST:,} rows. Save only the roster in it.")
    except csv.Error:
        raise Refusal("A cell in that file is far too long. Look for a missing quote.") from None
    if row != [_END]:
        raise Refusal(f'Row {number} opens a quote that never closes. Add the closing ".')
    return grid[:-1]


def workbook_grids(data: bytes) -> dict[str, Grid]:
    import openpyxl  # slow to load, and most hosts never need it

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            check_size(unpacked, _LARGEST_WORKBOOK, "That workbook unpacks to")
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
            for computed in (True, False)
        )
        return {
            sheet.title: list(_sheet_rows(sheet, formulas[sheet.title]))
            for sheet in values.worksheets
            if sheet.sheet_state == "visible"
        }
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        if isinstance(error.__cause__ or error, DefusedXmlException):
            raise Refusal("That workbook declares XML entities. Save it as CSV UTF-8.") from None
        raise Refusal("I can't open that workbook. Save it again as .xlsx or CSV UTF-8.") from error


def _sheet_rows(values: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # a file may claim to be far larger than it is
    for number, (cells, sources) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        if len(cells) > WIDEST or number > LONGEST:
            raise Refusal(f"A sheet can be {LONGEST:,} rows by {WIDEST} columns. Delete the rest.")
        for cell, source in zip(cells, sources, strict=True):
            if source.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise Refusal(
                    f"Cell {source.coordinate} is a formula that has never been worked out. "
                    "Open the file in a spreadsheet and save it again."
                )
        if any(row := [_cell_text(cell) for cell in cells]):
            yield number, row


def _cell_text(cell: Any) -> str:
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool):
        scale = 100 if "%" in cell.number_format else 1
        return number_text(Decimal(f"{cell.value:.15g}") * scale)
    return "" if cell.value is None else from_cell(str(cell.value).strip())


def number_text(number: Decimal) -> str:
    """A number that a file holds as a number, and so cannot be misread."""
    if not number.is_finite() or abs(number.adjusted()) > 40:
        return str(number)
    return unambiguous(Fraction(number))
