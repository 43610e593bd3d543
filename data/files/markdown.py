"""Finding the tables in a Markdown document, as rows of plain text."""

import html
import io
import re
from typing import NamedTuple

from data.files.sheets import LONGEST, WIDEST, Grid, is_ruling
from rules.refusal import Refusal

_BAR = re.compile(r"(?<!\\)\|")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()]*\)")
# Marks inside a word, as in max_speed or 2*3*4, are not emphasis.
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)([^*`]{1,200}?)(?<=[^\s\\])\1(?!\w)")
_ENTITY = re.compile(r"&#?\w{1,10};")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")


class Document(NamedTuple):
    tables: list[Grid]  # rows are numbered by their line
    has_prose: bool


def read(text: str) -> Document:
    """A table is a run of lines with bars in them, with or without a ruling under its header."""
    tables: list[Grid] = [[]]
    has_prose, after_gap = False, 0
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if number > LONGEST:
            raise Refusal(f"That file has over {LONGEST:,} lines. Save only the roster in it.")
        cells = _cells(line)
        if is_ruling(cells):
            if after_gap == number - 1:  # the line above is the header of a new table
                tables[-1:] = [tables[-1][:-1], tables[-1][-1:]]
        elif any(cells):
            tables[-1].append((number, cells))
        elif line.strip() and not cells:
            has_prose = True
            tables.append([])
        elif not cells:
            after_gap = number + 1
    return Document([each for each in tables if each], has_prose)


def _cells(line: str) -> list[str]:
    """Empty for a line that is no row of a table."""
    cells = _BAR.split(line.lstrip("> \t").rstrip(), WIDEST + 1)
    if len(cells) == 1:
        return []
    # The bars at the ends of a row are optional.
    first, last = (0 if cells[0] else 1), (None if cells[-1] else -1)
    return [_plain(cell) for cell in cells[first:last]]


def _plain(cell: str) -> str:
    text = _LINK.sub(r"\1", _BREAK.sub("\n", cell.strip()))
    text = _ESCAPED.sub(r"\1", _EMPHASIS.sub(r"\2", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()
