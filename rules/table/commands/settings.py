"""Changing a table's house rules, and clearing it for the next fight."""

from typing import Any

from rules.road.course import is_laid
from rules.road.records import HiddenFeature
from rules.sheet.kinds import as_text
from rules.table.commands import road
from rules.table.play import Play
from rules.table.records import Record, Setting
from rules.words import choose, counted, fold


def set_rule(play: Play[Any]) -> str:
    known = play.game.house_rules
    rule = known[choose(play.option("name"), known, f"a house rule in {play.game.title}")]
    typed = play.option("value")
    value = rule.default if fold(typed) == "default" else rule.kind.parse(typed)
    play.drop(play.record(Setting, slot=rule.name))
    if value != rule.default:
        play.keep(Setting((), rule.name, as_text(value)))
    return f"House rule {rule.name} is {as_text(value)}"


def new_fight(play: Play[Any]) -> str:
    wrecks = [each for each in play.roster() if each.wrecked and play.option("remove_wrecks")]
    for wreck in wrecks:
        play.remove(wreck)
    if is_laid(play):
        road.take_away(play)
    for record in play.browse(Record):
        if not (record.LASTING or isinstance(record, HiddenFeature)):  # those go in the sequel
            play.drop(play.noted(record))
    play.announce("A new fight begins")
    return "A new fight begins" + (f", less {counted(len(wrecks), 'wreck')}" if wrecks else "")
