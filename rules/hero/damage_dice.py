"""Normal and killing damage dice, for attacks and for `/roll`."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.common.shot import MOST_DAMAGE
from rules.dice.pool import MOST_DICE, Dice, d6
from rules.dice.roller import Modifier, Roller, summed, terms
from rules.refusal import Refusal
from rules.sheet.kinds import whole
from rules.words import quoted

NORMAL, KILLING = "normal", "killing"

_NORMAL_BODY = (0, 1, 1, 1, 1, 2)
_HALF_DIE_BODY = Dice(1, 6, scores=(0, 0, 0, 1, 1, 1))
_HALF_DIE = Dice(1, 6, scores=(1, 1, 2, 2, 3, 3))
_DICE = re.compile(
    r"(?P<count>[0-9]{0,9}?)\s*(?P<half>½|[.,]5|1/2)?\s*d\s*6"
    r"\s*(?:(?P<sign>[-+−])\s*(?P<pips>[0-9]{1,3}))?",
    re.IGNORECASE,
)
_KIND = re.compile(rf"(.*?)\s*({NORMAL}|{KILLING})", re.IGNORECASE | re.DOTALL)


class DamageDice(NamedTuple):
    whole_dice: int
    half_die: bool = False
    pips: int = 0


@lru_cache(maxsize=256)
def read_damage(text: str) -> int | DamageDice:
    """A plain number is BODY."""
    if "d" not in text.lower():
        return int(whole(0, MOST_DAMAGE).parse(text))
    match = _DICE.fullmatch(text.strip())
    if not match:
        raise Refusal(f"{quoted(text)} is not HERO damage. Type BODY, or d6s: 8d6, 2½d6 killing.")
    count = int(match["count"] or (0 if match["half"] else 1))
    if not 0 < count + bool(match["half"]) <= MOST_DICE:
        raise Refusal(f"One command rolls from 1 to {MOST_DICE:,} dice.")
    pips = int(match["pips"] or 0)
    return DamageDice(count, bool(match["half"]), pips if match["sign"] == "+" else -pips)


def normal_body(roll: Roller, count: int, title: str = "BODY") -> int:
    return roll.total(title, Dice(count, 6, scores=_NORMAL_BODY)) if count else 0


def roll_body(roll: Roller, damage: int | DamageDice, *, killing: bool) -> int:
    if isinstance(damage, int):
        return damage
    if not killing:
        body = normal_body(roll, damage.whole_dice)
        return body + (roll.total("BODY of the half die", _HALF_DIE_BODY) if damage.half_die else 0)
    body = roll.total("Killing BODY", d6(damage.whole_dice)) if damage.whole_dice else 0
    if damage.half_die:
        body += roll.total("Half die", _HALF_DIE)
    if damage.pips or (damage.half_die and damage.whole_dice):
        roll.note("BODY in all", terms([Modifier("rolled", body), Modifier("", damage.pips)]))
    return max(0, body + damage.pips)


def notation(expression: str, roll: Roller) -> str | None:
    """`8d6 normal` and `2½d6 killing`, with the STUN that vehicles do not take."""
    match = _KIND.fullmatch(expression)
    if not match:
        return None
    damage, killing = read_damage(match[1]), match[2].lower() == KILLING
    if isinstance(damage, int):
        raise Refusal(f"Give the dice too, such as {max(1, damage)}d6 {match[2].lower()}.")
    body = roll_body(roll, damage, killing=killing)
    roll.settle(body, "BODY")
    if killing:
        multiplier = roll.total("STUN multiplier", Dice(1, 3))
        stun, working = body * multiplier, f"{body} BODY × {multiplier}"
    else:
        faces = list(roll.faces())
        half_die = _HALF_DIE.score(faces.pop()) if damage.half_die else 0
        parts = [
            Modifier("on the dice", sum(faces)),
            Modifier("half die", half_die),
            Modifier("", damage.pips),
        ]
        stun, working = max(0, int(summed(parts))), terms(parts)
    roll.note("STUN", f"{working} = {stun}")
    return f"{stun} STUN, {body} BODY"
