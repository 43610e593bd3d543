"""Hero Designer's attack powers, as weapons."""

import re
from collections.abc import Collection, Iterable
from itertools import count
from xml.etree.ElementTree import Element

from rules.hero import weapons
from rules.hero.damage_dice import KILLING, NORMAL
from rules.hero.designer.parts import id_of, levels_of, options_of, title_of, unused_options
from rules.refusal import Refusal
from rules.sheet.vehicle import MOST_ROUNDS, MOST_WEAPONS
from rules.table.weapons import MOST_IN_A_BURST
from rules.words import fold

ATTACKS = {"RKA": KILLING, "HKA": KILLING, "ENERGYBLAST": NORMAL}

_PIP, _HALF_DIE, _LESS_A_PIP = "PLUSONEPIP", "PLUSONEHALFDIE", "MINUSONEPIP"
_COUNTED = {"AUTOFIRE": (weapons.AUTOFIRE, MOST_IN_A_BURST), "CHARGES": ("charges", MOST_ROUNDS)}
_NUMBER = re.compile(r"[0-9][0-9,]{0,9}")


def read_weapons(attacks: Iterable[Element]) -> tuple[dict[str, str], list[str]]:
    """Each weapon's text by name, and what was left out."""
    fitted: dict[str, str] = {}
    left_out: list[str] = []
    for attack in attacks:
        words = _words(attack)
        text = " ".join([_damage(attack), *words.values()])
        if len(fitted) == MOST_WEAPONS:
            left_out.append(f"{title_of(attack)} (a vehicle takes {MOST_WEAPONS} weapons)")
        elif not _can_be_rolled(text):
            left_out.append(f"{title_of(attack)} (I can't roll {_damage(attack)})")
        else:
            fitted[_free_name(title_of(attack), fitted)] = text
            left_out += unused_options(attack, {_PIP, _HALF_DIE, _LESS_A_PIP, *words})
    return fitted, left_out


def _damage(attack: Element) -> str:
    options = options_of(attack)
    dice = levels_of(attack) + (_LESS_A_PIP in options)
    half = "½" if _HALF_DIE in options else ""
    pips = (_PIP in options) - (_LESS_A_PIP in options)
    amount = f"{dice or ''}{half}d6{f'{pips:+}' if pips else ''}" if dice or half else str(pips)
    energy = f" {weapons.ENERGY}" if attack.get("INPUT", "").strip().upper() == "ED" else ""
    return f"{amount} {ATTACKS[id_of(attack)]}{energy}"


def _words(attack: Element) -> dict[str, str]:
    """By the id of the modifier that each stands for."""
    options = options_of(attack)
    words = {"ARMORPIERCING": weapons.ARMOR_PIERCING} if "ARMORPIERCING" in options else {}
    for id_, (word, most) in _COUNTED.items():
        if id_ in options and (found := _NUMBER.search(options[id_].get("OPTION_ALIAS", ""))):
            number = int(found[0].replace(",", ""))
            if 1 <= number <= most:
                words[id_] = f"{word} {number}"
    return words


def _can_be_rolled(text: str) -> bool:
    try:
        weapons.read(text)
    except Refusal:
        return False
    return True


def _free_name(title: str, taken: Collection[str]) -> str:
    """With none of the marks that part a list of weapons, and numbered if it is taken."""
    name = " ".join(re.sub("[,;:]", " ", title).split()) or "Weapon"
    folded = set(map(fold, taken))
    candidates = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in candidates if fold(each) not in folded)
