"""What each column of a sheet is for, even if the sheet was made for something else."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from data.files import sheets
from rules.refusal import Refusal
from rules.sheet.kinds import Amount
from rules.sheet.stats import Stat, find_stat, is_stat, stats_of
from rules.table.commands.importing import TEMPLATE
from rules.table.ruleset import Ruleset
from rules.words import keyword, listed, misspelt, quoted

NAME, PLAYERS, CREW, PASSENGERS = "name", "players", "crew", "passengers"
DASHES = {"-", "–", "—"}
NOTHING = {*DASHES, "n/a", "na"}

_OWN_COLUMNS = {"name": NAME, "vehicle": NAME, "vehiclename": NAME, TEMPLATE: TEMPLATE}
_OWN_COLUMNS |= {"players": PLAYERS, "player": PLAYERS}
_WITH_UNIT = re.compile(r"(.*?)\s*(?:[(\[](.*)[)\]])?[:*]?", re.DOTALL)
_SCIENTIFIC = re.compile(r"-?[0-9]([.,][0-9]{1,20})?E[+-][0-9]{2}", re.IGNORECASE)


class Column(NamedTuple):
    name: str  # a stat, PASSENGERS or one of _OWN_COLUMNS; empty where it goes into notes
    unit: str
    heading: str
    fault: str = ""

    @property
    def label(self) -> str:
        return f"{self.heading} ({self.unit})" if self.unit else self.heading

    def amount(self, text: str) -> str:
        """A cell that holds a number, as it would be typed."""
        if _SCIENTIFIC.fullmatch(text):
            text = sheets.number_text(Decimal(text.replace(",", ".")))
        return f"{text} {self.unit}".strip() if text[-1:].isdigit() else text


def read_heading(game: Ruleset[Any], heading: str) -> Column:
    match = _WITH_UNIT.fullmatch(heading[:200])
    assert match
    words, unit = match[1], match[2] or ""
    stat = find_stat(game.sheet, words).name if is_stat(game.sheet, words) else ""
    return Column(_OWN_COLUMNS.get(keyword(words), stat), unit, words)


def read_columns(game: Ruleset[Any], header: list[str], body: sheets.Grid) -> list[Column]:
    headings = [read_heading(game, cell) for cell in header[: sheets.WIDEST]]
    has_crew = any(keyword(each.heading) == CREW for each in headings)
    columns: list[Column] = []
    taken: set[str] = set()
    for index, column in enumerate(headings):
        texts = [cells[index] for _, cells in body if any(cells[index : index + 1])]
        if has_crew and keyword(column.heading) == PASSENGERS:
            column = column._replace(name=PASSENGERS)
        if texts and column.heading:
            column = _judged(game, column, texts, taken)
            taken.add(column.name)
        columns.append(column)
    return columns


def _judged(game: Ruleset[Any], column: Column, texts: Sequence[str], taken: set[str]) -> Column:
    if not column.name:
        return column._replace(fault=_too_near_a_stat(game, column.heading))
    if column.name in game.descriptive_headings:
        stat = stats_of(game.sheet)[column.name]
        # The whole column, or a cargo of 0 beside one of 60 kg would be a disabled system.
        if any(_describes(stat, column, text) for text in texts):
            return column._replace(name="")
    if column.name in taken:
        return column._replace(fault=f"there are two columns for {column.name}. Keep one.")
    return column


def _too_near_a_stat(game: Ruleset[Any], heading: str) -> str:
    stats = stats_of(game.sheet).values()
    meanings = {word: each.name for each in stats for word in (each.name, *each.synonyms)}
    meanings |= {TEMPLATE: TEMPLATE, PLAYERS: PLAYERS}
    near = dict.fromkeys(meanings[word] for word in misspelt(heading, meanings))
    if not near:
        return ""
    return (
        f"{quoted(heading)} is not a stat in this game. Did you mean {listed(near, 'or')}? "
        "Correct it or, for it to go into notes, give it a heading less like a stat."
    )


def _describes(stat: Stat, column: Column, text: str) -> bool:
    """Whether a cell is in words that the stat does not take. A bad number is still a fault."""
    typed = column.amount(text) if isinstance(stat.kind, Amount) else text
    try:
        stat.parse(typed)
    except Refusal:
        return text.lower() not in NOTHING and any(map(str.isalpha, typed[:200]))
    return False
