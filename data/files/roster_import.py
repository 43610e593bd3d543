"""Reading a roster file, as people really save one, into rows for the rules to check."""

import json
import re
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from data.files import sheets
from data.files.roster_export import FORMAT
from data.store import bulk
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.sheet.kinds import Amount, Flag, OneOf, as_text
from rules.sheet.stats import find_stat, is_stat, stats_of
from rules.table.commands.importing import TEMPLATE, Row
from rules.table.commands.roster import MOST_PLAYERS
from rules.table.ruleset import Ruleset
from rules.table.scene import MOST_VEHICLES
from rules.words import keyword, listed, quoted, unknown

NAME, PLAYERS = "name", "players"

_OWN_COLUMNS = {"name": NAME, "vehicle": NAME, "vehiclename": NAME, TEMPLATE: TEMPLATE}
_OWN_COLUMNS |= {"players": PLAYERS, "player": PLAYERS}
_WITH_UNIT = re.compile(r"(.*?)\s*(?:[(\[](.*)[)\]])?[:*]?", re.DOTALL)
_NOTHING = {"-", "–", "—", "n/a", "na"}
_TOTALS = {"total", "totals", "total:", "grandtotal", "sum"}
_SCIENTIFIC = re.compile(r"-?[0-9]([.,][0-9]{1,20})?E[+-][0-9]{2}", re.IGNORECASE)
_JSON_PART = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{,]')  # a string, or the start of a value
_MOST_JSON_PARTS = 200_000  # several times what the fullest roster has
_MEMBER = re.compile(r"(?:<@!?)?([0-9]{15,19})>?")


def read_rows(game: Ruleset[Any], file_name: str, data: bytes) -> list[Row]:
    """In each, `players` holds Discord ids, not yet seats."""
    sheets.check_size(len(data))
    suffix = file_name.lower().rpartition(".")[2]
    if suffix == "json":
        return _from_json(game, sheets.decode(data))
    if suffix in {"xlsx", "xlsm"}:
        return _from_workbook(game, data)
    if suffix in {"csv", "tsv", "txt"}:
        return _from_csv(game, sheets.decode(data))
    raise Refusal(f"I read .csv, .xlsx and .json files. Save {quoted(file_name)} as one of those.")


def _check_count(vehicles: int) -> None:
    if vehicles > MOST_VEHICLES:
        raise Refusal(f"That file has {vehicles} vehicles; an import takes up to {MOST_VEHICLES}.")


def _members(text: str) -> list[int]:
    matches = [_MEMBER.fullmatch(each) for each in re.findall(r"[^\s,;]+", text)]
    ids = [int(match[1]) for match in matches if match and int(match[1]) < 2**63]
    if len(ids) < len(matches) or len(ids) > MOST_PLAYERS:
        raise Refusal(
            f"{quoted(text)} is not a list of up to {MOST_PLAYERS} Discord ids. "
            "Empty it, and use /vehicle assign."
        )
    return ids


# Sheets


class _Column(NamedTuple):
    name: str  # a stat, one of _OWN_COLUMNS, or empty where it is unknown
    unit: str
    heading: str


def _column(game: Ruleset[Any], heading: str) -> _Column:
    match = _WITH_UNIT.fullmatch(heading[:200])
    assert match
    words, unit = match[1], match[2] or ""
    stat = find_stat(game.sheet, words).name if is_stat(game.sheet, words) else ""
    return _Column(_OWN_COLUMNS.get(keyword(words), stat), unit, words)


def _header(game: Ruleset[Any], grid: sheets.Grid) -> tuple[int, int]:
    """How many known columns the likeliest header has, and its place. Titles may stand above it."""
    best = (0, 0)
    for place, (_, row) in enumerate(grid[:50]):
        names = {_column(game, cell).name for cell in row[: sheets.WIDEST]} - {""}
        if NAME in names and len(names) > best[0]:
            best = (len(names), place)
    return best


def _from_csv(game: Ruleset[Any], text: str) -> list[Row]:
    grids, unreadable = [], None
    for separator in sheets.SEPARATORS:
        try:
            grids.append(sheets.csv_grid(text, separator))
        except Refusal as refusal:
            unreadable = refusal
    # Read with the wrong separator, the header is one cell, or no header at all.
    scores = [(known, len(g[at][1]) if g else 0) for g in grids for known, at in [_header(game, g)]]
    if unreadable and max(scores, default=(0, 0))[0] < 2:
        raise unreadable
    return _from_grid(game, grids[scores.index(max(scores))])


def _from_workbook(game: Ruleset[Any], data: bytes) -> list[Row]:
    grids = sheets.workbook_grids(data)
    rosters = [title for title, grid in grids.items() if _header(game, grid)[0]]
    if len(rosters) > 1:
        raise Refusal(f"The sheets {listed(rosters)} all look like rosters. Keep one in the file.")
    return _from_grid(game, grids[rosters[0]] if rosters else [])


def _from_grid(game: Ruleset[Any], grid: sheets.Grid) -> list[Row]:
    known, place = _header(game, grid)
    if not known:
        raise Refusal(
            "I found no header row with a column called name. Add one, with a column for each "
            "stat, and save as CSV UTF-8 or .xlsx. /roster export format:csv gives an example."
        )
    header_number, header = grid[place]
    body = [
        (number, cells)
        for number, cells in grid[place + 1 :]
        if cells != header and "".join(cells) != "```"  # the end of text pasted from a chat
    ]
    _check_count(len(body))
    if not body:  # as an empty roster exports
        return []
    columns = [_column(game, cell) for cell in header[: sheets.WIDEST]]
    rows = [_row(game, number, cells, columns) for number, cells in body]
    last = rows[-1]
    # An export always gives the kind, so a vehicle that is really called Total comes back.
    given = [_column(game, heading).name for heading, _ in last["cells"]]
    if keyword(last["name"]) in _TOTALS and "kind" not in given:
        last["faults"].append(
            f"{last['place']}, column name: this looks like a row of totals. "
            "Delete it or, if it is a vehicle, give it a kind."
        )
    used = [
        c for i, c in enumerate(columns) if c.heading and any(any(r[i : i + 1]) for _, r in body)
    ]
    rows[0]["faults"][:0] = [
        f"Row {header_number}, column {column.heading}: {fault}"
        for index, column in enumerate(used)
        if (fault := _header_fault(game, column, used[:index]))
    ]
    return rows


def _header_fault(game: Ruleset[Any], column: _Column, earlier: list[_Column]) -> str:
    if not column.name:
        not_a_stat = unknown(column.heading, stats_of(game.sheet), "a stat in this game")
        return f"{not_a_stat} Rename the column, or delete it."
    twice = any(each.name == column.name for each in earlier)
    return f"there are two columns for {column.name}. Keep one." if twice else ""


def _row(game: Ruleset[Any], number: int, cells: list[str], columns: list[_Column]) -> Row:
    row = Row(place=f"Row {number}", name="", cells=[], players=[], faults=[])
    for index, text in enumerate(cells):
        column = columns[index] if index < len(columns) else None
        if text and not (column and column.heading):
            row["faults"].append(
                f"Row {number}, column {index + 1}: {quoted(text)} has no heading above it. "
                "Add one, or put quotes around a cell that holds the separator."
            )
            break
        if text and column and column.name:
            _take(game, row, column, text)
    return row


def _take(game: Ruleset[Any], row: Row, column: _Column, text: str) -> None:
    if column.name == NAME:
        row["name"] = text
        return
    kind = stat.kind if (stat := stats_of(game.sheet).get(column.name)) else None
    if text.lower() in _NOTHING and isinstance(kind, Amount | Flag | OneOf | None):
        return
    if column.name == PLAYERS:
        try:
            row["players"] = _members(text)
        except Refusal as refusal:
            row["faults"].append(f"{row['place']}, column {column.heading}: {refusal}")
        return
    if isinstance(kind, Amount) and _SCIENTIFIC.fullmatch(text):
        text = sheets.number_text(Decimal(text.replace(",", ".")))
    bare_number = isinstance(kind, Amount) and text[-1:].isdigit()
    row["cells"].append([column.heading, f"{text} {column.unit}".strip() if bare_number else text])


# JSON


class _Vehicle(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    players: list[str] = Field([], fail_fast=True)
    stats: dict[str, Any] = {}


class _Roster(BaseModel):
    format: int = FORMAT
    ruleset: str | None = None
    vehicles: list[_Vehicle] = Field(fail_fast=True)


def _from_json(game: Ruleset[Any], text: str) -> list[Row]:
    roster = _parse_json(text)
    if roster.format > FORMAT:
        raise Refusal(
            f"That file is in format {roster.format}, from a newer Fishtail than this one."
        )
    theirs = RULESETS.get(roster.ruleset.strip().lower()) if roster.ruleset else game
    if theirs is None or theirs.sheet is not game.sheet:
        raise Refusal(
            f"That roster is for {quoted(roster.ruleset or '')}; this table plays {game.name}."
        )
    rows = []
    for number, vehicle in enumerate(roster.vehicles, 1):
        if len(vehicle.stats) + len(vehicle.model_extra or {}) > sheets.WIDEST:
            raise Refusal(f"Vehicle {number} has over {sheets.WIDEST} stats. Delete the rest.")
        row = Row(place=f"Vehicle {number}", name=vehicle.name, cells=[], players=[], faults=[])
        _take(game, row, _Column(PLAYERS, "", PLAYERS), " ".join(vehicle.players))
        beside = {k: v for k, v in (vehicle.model_extra or {}).items() if _column(game, k).name}
        row["cells"] = [[name, _json_text(v)] for name, v in (beside | vehicle.stats).items()]
        rows.append(row)
    return rows


def _parse_json(text: str) -> _Roster:
    # Millions of tiny values would hold the GIL for seconds.
    if any(islice(_JSON_PART.finditer(text), _MOST_JSON_PARTS, None)):
        raise Refusal("That file holds far more values than a roster. Save only the roster in it.")
    try:
        document = bulk.parse(text, parse_float=Decimal, parse_constant=str)
        roster = {"vehicles": document} if isinstance(document, list) else document
        if isinstance(roster, dict) and isinstance(vehicles := roster.get("vehicles"), list):
            _check_count(len(vehicles))  # first, as validating holds the GIL
        return _Roster.model_validate(roster)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}, column {error.colno}: {error.msg}"
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(each + 1) if isinstance(each, int) else each for each in first["loc"])
        cause = f"{where or 'the top'}: {first['msg']}"
    except (ValueError, ArithmeticError, RecursionError):
        cause = "it holds a number or a nesting that is far too large"
    raise Refusal(f"That is not a roster in JSON ({cause}). /roster export gives an example.")


def _json_text(value: object, depth: int = 0) -> str:
    if isinstance(value, Decimal):
        return sheets.number_text(value)
    if not isinstance(value, list | dict):
        return as_text(value)
    if depth:
        raise Refusal(
            "A stat in that file holds a list inside a list. /roster export gives an example."
        )
    if isinstance(value, list):
        return as_text([_json_text(item, 1) for item in value])
    return ", ".join(f"{name}:{_json_text(item, 1)}" for name, item in value.items())
