"""Merging a file's rows into the roster: all of them, or none."""

from typing import Any, TypedDict

from rules.refusal import Refusal
from rules.sheet.stats import BadValue
from rules.sheet.vehicle import V
from rules.table import editing
from rules.table.play import Play
from rules.words import LONGEST_TYPED, counted, fold, keyword

TEMPLATE = "template"


class Row(TypedDict):
    place: str  # such as "Row 3"
    name: str
    cells: list[list[str]]  # a column's heading, and its text
    players: list[int]
    faults: list[str]  # already found in reading the file


def import_rows(play: Play[V]) -> str:
    faults: list[str] = []
    places: dict[str, str] = {}
    tally = {"added": 0, "changed": 0, "unchanged": 0}
    for row in play.option("rows"):
        faults += row["faults"]
        values = _values(play, row, faults)
        try:
            name = editing.clean_name(row["name"])
            if (earlier := places.setdefault(fold(name), row["place"])) != row["place"]:
                raise Refusal(f"{name} is also in {earlier.lower()}. Keep one.")
            tally[_merge(play, name, *values)] += 1
        except Refusal as refusal:
            faults.append(f"{row['place']}, column name: {refusal}")
    if faults:
        heading = f"Nothing was imported. Mend {counted(len(faults), 'fault')} and try again:"
        raise Refusal("\n".join([heading, *faults]))
    return "Imported: " + ", ".join(f"{count} {what}" for what, count in tally.items())


def _values(play: Play[V], row: Row, faults: list[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """What its template gives, and what its own cells do."""
    template: dict[str, Any] = {}
    own: dict[str, Any] = {"players": tuple(sorted(set(row["players"])))} if row["players"] else {}
    for column, text in row["cells"]:
        try:
            if keyword(column) == TEMPLATE:
                template = editing.read_template(play.game, text)
            else:
                own |= editing.read_values(play.game, [(column, text)])
        except Refusal as refusal:
            cause = refusal.cause if isinstance(refusal, BadValue) else str(refusal)
            if fold(text[:LONGEST_TYPED]) in map(fold, play.game.templates):
                cause += f" For a template, call the column {TEMPLATE}."
            faults.append(f"{row['place']}, column {column}: {cause}")
    return template, own


def _merge(play: Play[V], name: str, template: dict[str, Any], own: dict[str, Any]) -> str:
    key = fold(name)
    existing = next((each for each in play.roster() if each.key == key), None)
    if existing is None:
        editing.create(play, name, editing.from_template(play.game, template, own))
        return "added"
    own.pop("name", None)
    merged = editing.change(play, existing, own)
    return "unchanged" if merged.stored == existing.stored else "changed"
