"""A Hero Designer vehicle, as stats."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rules.hero.designer.attacks import ATTACKS, read_weapons
from rules.hero.designer.parts import (
    OPTIONS,
    id_of,
    levels_of,
    options_of,
    title_of,
    unused_options,
)
from rules.hero.sheet import MOST_NONCOMBAT, Ship
from rules.refusal import Refusal
from rules.sheet.kinds import as_text
from rules.sheet.stats import is_stat
from rules.table.foreign_files import Design
from rules.words import quoted

# What a 6th edition vehicle starts with. A file holds only the levels bought on top.
_BASE = {"SIZE": 0, "STR": 10, "BODY": 10, "DEX": 10, "SPD": 2, "OCV": 3, "DCV": 3}
_BASE |= {"PD": 2, "ED": 2, "RUNNING": 12, "SWIMMING": 4}
_STR_FOR_EACH_SIZE = 5

_FLIGHT, _FORCE_FIELD, _NONCOMBAT = "FLIGHT", "FORCEFIELD", "IMPROVEDNONCOMBAT"
_SURFACE_MODES = {"RUNNING": ("Ground movement", "ground"), "SWIMMING": ("Swimming", "water")}
_OTHER_DEFENCES = {"MDLEVELS": "Mental Defense", "POWDLEVELS": "Power Defense"}
_GROUPS = {"LIST", "COMPOUNDPOWER", "GENERIC_OBJECT"}  # these only hold other powers
_UNREAD_SECTIONS = ("SKILLS", "PERKS", "TALENTS", "MARTIALARTS", "DISADVANTAGES")
_OTHER_TEMPLATES = {
    "vehicle": "a 5th edition vehicle",
    "base": "a base",
    "automaton": "an automaton",
    "computer": "a computer",
    "heroic": "a hero",
    "normal": "a person",
    "ai.": "an AI",
    "ai6e": "an AI",
}


class _Mode(NamedTuple):
    title: str
    kind: str
    metres: int
    parts: Sequence[Element]


def read_design(root: Element) -> Design:
    _check_is_a_vehicle(root)
    info = root.find("CHARACTER_INFO")
    name = "" if info is None else info.get("CHARACTER_NAME", "")
    if not name.strip():
        raise Refusal("That vehicle has no name. Give it one in Hero Designer, and save it again.")
    bought = [
        each for each in root.iterfind("CHARACTERISTICS/*") if levels_of(each) or options_of(each)
    ]
    parts = [*bought, *_powers(root)]
    figures = _figures(parts)
    fastest, *slower = sorted(_modes(parts, figures), key=lambda mode: -mode.metres)
    weapons, unfitted = read_weapons(each for each in parts if id_of(each) in ATTACKS)
    multiplier = _noncombat(fastest)

    stats = {id_.lower(): value for id_, value in figures.items() if id_ not in _SURFACE_MODES}
    stats |= {"movement": fastest.metres, "noncombat": min(multiplier, MOST_NONCOMBAT)}
    # Both, so that a lighter design over an older one does not count as damage to it.
    stats |= {f"max_{name}": value for name, value in stats.items() if is_stat(Ship, f"max_{name}")}
    typed = {name: as_text(value) for name, value in stats.items()} | {"kind": fastest.kind}
    if weapons:
        typed["weapons"] = as_text(weapons)

    left_out = [f"{mode.title} {mode.metres} m (slower)" for mode in slower if mode.metres > 0]
    if multiplier > MOST_NONCOMBAT:
        left_out.append(f"noncombat movement beyond ×{MOST_NONCOMBAT}")
    left_out += [*unfitted, *(text for each in parts for text in _unread(each)), *_lore(root)]
    return Design(name, typed, left_out)


def _check_is_a_vehicle(root: Element) -> None:
    if root.tag != "CHARACTER":
        raise Refusal("That is XML, but not a Hero Designer character. Attach a vehicle's .hdc.")
    # A custom template is saved inside the file, and old versions name theirs elsewhere.
    places = ((".", "TEMPLATE"), ("TEMPLATE", "extends"), ("BASIC_CONFIGURATION", "TEMPLATE"))
    named = [text for path, key in places for at in root.iterfind(path) if (text := at.get(key))]
    if any("vehicle6e" in each.lower() for each in named):
        return
    if not named:
        found = "That file names no template"
    else:
        kinds = (kind for word, kind in _OTHER_TEMPLATES.items() if word in named[0].lower())
        found = f"That file is {next(kinds, 'something else')} (template {quoted(named[0])})"
    raise Refusal(f"{found}. I read 6th edition vehicles, made with the Vehicle6E template.")


def _powers(root: Element) -> Iterator[Element]:
    for section in (*root.iterfind("POWERS"), *root.iterfind("EQUIPMENT")):
        yield from (
            each for each in section.iter() if each.get("XMLID") and each.tag not in OPTIONS
        )


def _figures(parts: Sequence[Element]) -> dict[str, int]:
    """By id. A characteristic may be bought as a power too."""
    figures = Counter(_BASE)
    for part in parts:
        if _adds_to_a_characteristic(part):
            figures[id_of(part)] += levels_of(part)
        elif id_of(part) == _FORCE_FIELD:
            figures["PD"] += levels_of(part, "PDLEVELS")
            figures["ED"] += levels_of(part, "EDLEVELS")
    figures["STR"] += _STR_FOR_EACH_SIZE * figures["SIZE"]
    figures["BODY"] += figures["SIZE"]
    return figures


def _adds_to_a_characteristic(part: Element) -> bool:
    return id_of(part) in _BASE and part.get("AFFECTS_TOTAL", "").lower() != "no"


def _modes(parts: Sequence[Element], figures: Mapping[str, int]) -> Iterator[_Mode]:
    for part in parts:
        if id_of(part) == _FLIGHT:
            yield _Mode(title_of(part), "air", levels_of(part), [part])
    for id_, (title, kind) in _SURFACE_MODES.items():
        yield _Mode(title, kind, figures[id_], [each for each in parts if id_of(each) == id_])


def _noncombat(mode: _Mode) -> int:
    adders = [options_of(part).get(_NONCOMBAT) for part in mode.parts]
    doublings = sum(levels_of(each) for each in adders if each is not None)
    return 2 << max(0, min(doublings, MOST_NONCOMBAT.bit_length()))


def _unread(part: Element) -> list[str]:
    """What the sheet has no place for, of one characteristic or power."""
    id_, title = id_of(part), title_of(part)
    spares = [f"all but one {title}"] if levels_of(part, "QUANTITY") > 1 else []
    if id_ in ATTACKS:
        return spares
    if id_ == _FORCE_FIELD:
        others = [name for key, name in _OTHER_DEFENCES.items() if levels_of(part, key)]
        return [*spares, *(f"{name} on {title}" for name in others), *unused_options(part)]
    if id_ == _FLIGHT or _adds_to_a_characteristic(part):
        return spares + unused_options(part, {_NONCOMBAT})
    if part.tag in _GROUPS or id_ in _GROUPS:
        return unused_options(part)
    return [title]


def _lore(root: Element) -> Iterator[str]:
    """Skills, complications, background and the like."""
    for section in _UNREAD_SECTIONS:
        yield from (title_of(each) for each in root.iterfind(f"{section}/*") if each.tag != "LIST")
    texts = [*root.iterfind("CHARACTER_INFO/*"), *root.iter("NOTES")]
    if any((each.text or "").strip() for each in texts):
        yield "its background and notes"
    if root.find("IMAGE") is not None:
        yield "its picture"
