"""A hit on a vehicle, whether from a weapon or a crash."""

import math
from enum import StrEnum
from typing import NamedTuple

from rules.ad2300.sheet import LEVELS, Car, worse
from rules.ad2300.wounds import kill, wound, wound_everyone
from rules.dice.lookup import Lookup
from rules.dice.pool import D10, Dice, d6
from rules.dice.roller import DERIVED, HOUSE, Modifier
from rules.numbers import Number, show
from rules.sheet.copying import replace
from rules.sheet.kinds import FLAG
from rules.table.play import Play
from rules.table.ruleset import HouseRule

KIND_REFEREE = HouseRule("kind_referee", False, FLAG, "Catastrophic wounds the crew, not kills")
RANDOM_CREW = HouseRule("random_crew", False, FLAG, "crew hits pick at random, not the driver")
CATASTROPHIC_ROLL = HouseRule(
    "catastrophic_roll", False, FLAG, "Catastrophic rolls 3d6 for severity, not always Total"
)


class Row(StrEnum):
    NO_EFFECT = "No effect"
    SECONDARY = "Secondary system"
    ARMAMENT = "Armament"
    MOBILITY = "Mobility"
    ONE_CREW = "One crew"
    TWO_CREW = "Two crew"
    CATASTROPHIC = "Catastrophic"


DAMAGE_TABLE = Lookup(
    "Damage table",
    (1, 2, Row.NO_EFFECT),
    (3, 4, Row.SECONDARY),
    (5, 6, Row.ARMAMENT),
    (7, 8, Row.MOBILITY),
    (9, 9, Row.ONE_CREW),
    (10, 10, Row.TWO_CREW),
    (11, 11, Row.CATASTROPHIC),
    (12, 12, Row.MOBILITY),
    (13, 13, Row.CATASTROPHIC),
    (14, 14, Row.ARMAMENT),
    (15, 15, Row.CATASTROPHIC),
)
MAXIMUM = {
    Row.NO_EFFECT: "superficial",
    Row.SECONDARY: "superficial",
    Row.ARMAMENT: "minor",
    Row.MOBILITY: "major",
}
SEVERITY = Lookup(
    "Severity", (3, 6, "superficial"), (7, 10, "minor"), (11, 14, "major"), (15, 18, "total")
)
WHERE = Lookup("Where", (1, 3, "suspension"), (4, 10, "body"))
FROM_ABOVE, FROM_BELOW = "from above", "from below"


class Harm(NamedTuple):
    outcome: str  # as odds name it
    words: str  # as a headline does


NO_HARM = Harm("No harm", "no harm done")
WRECKED = Harm("Wrecked", "wrecked")
_HARM = {
    Row.NO_EFFECT: Harm("No harm", "only scratched"),
    Row.SECONDARY: Harm("Secondary system", "a secondary system fails"),
    Row.ARMAMENT: Harm("Armament", "weapon damaged"),
    Row.MOBILITY: Harm("Mobility", "slowed by damage"),
    Row.ONE_CREW: Harm("One crew", "the crew is hit"),
    Row.TWO_CREW: Harm("Two crew", "the crew is hit"),
    Row.CATASTROPHIC: Harm("Catastrophic, but not wrecked", "damaged"),
}


def strike(play: Play[Car], car: Car, dpv: Number, face: str) -> Harm:
    """Resolve the hit, and settle the action's outcome as soon as it is known."""
    car, roll = play.get(car.id), play.roll
    through = _past_armor(play, car, dpv, face)
    if through <= 0:
        roll.settle(NO_HARM.outcome)
        return NO_HARM
    row = roll.on(DAMAGE_TABLE, D10, Modifier("DPV/5", dpv // 5))
    if row is Row.CATASTROPHIC and not play.rule(CATASTROPHIC_ROLL):
        roll.settle(WRECKED.outcome)
        _destroy(play, car, through)
        return WRECKED
    if row in MAXIMUM:
        roll.settle(_HARM[row].outcome)
    elif row is Row.CATASTROPHIC:
        roll.note("Catastrophic", "this table rolls for its severity", HOUSE)
    severity = roll.on(SEVERITY, d6(3), basis=DERIVED)
    level = _vehicle_level(row, severity)
    harm = WRECKED if level == "total" else _HARM[row]
    roll.settle(harm.outcome)
    if level != severity:
        roll.note(car.name, f"this row leaves the vehicle's own damage at {level}")
    car = replace(car, damage=worse(car.damage, level), wrecked=car.wrecked or level == "total")
    _apply_row(play, play.put(car), row, severity, through)
    return harm


def _past_armor(play: Play[Car], car: Car, dpv: Number, face: str) -> Number:
    if not dpv:
        play.roll.note(car.name, "DPV 0: no damage")
        return 0
    if face not in {FROM_ABOVE, FROM_BELOW}:
        part = play.roll.on(WHERE, D10, title=f"Where {car.name} is hit")
        face = face if part == "body" else part
    armor = car.armor_on(face)
    result = f"{show(dpv - armor)} gets through" if dpv > armor else "stopped"
    play.roll.note(f"Armour, {face}", f"DPV {show(dpv)} against {show(armor)}: {result}")
    return dpv - armor


def _vehicle_level(row: Row, severity: str) -> str:
    if row is Row.ARMAMENT:
        return LEVELS[LEVELS.index(worse(severity, "minor")) - 2]
    return min(severity, MAXIMUM.get(row, "total"), key=LEVELS.index)


def _apply_row(play: Play[Car], car: Car, row: Row, severity: str, through: Number) -> None:
    to_system = worse(severity, "minor")
    match row:
        case Row.SECONDARY:
            play.roll.note("Secondary system", f"{to_system} damage; the GM says which one fails")
            failed = min(999, car.failed_systems + 1)
            play.put(replace(car, secondary=worse(car.secondary, to_system), failed_systems=failed))
        case Row.ARMAMENT:
            play.roll.note("Main weapon, if any", f"{to_system} damage")
            play.put(replace(car, armament=worse(car.armament, to_system)))
        case Row.MOBILITY:
            left = max(0, car.mobility - math.ceil(through))
            speed = car.speed * left // car.mobility if left else 0
            play.roll.note("Mobility", f"loses {car.mobility - left}, and speed with it", HOUSE)
            play.put(replace(car, mobility=left, speed=speed))
        case Row.ONE_CREW | Row.TWO_CREW:
            _hit_crew(play, car, 1 if row is Row.ONE_CREW else 2, through)
        case Row.CATASTROPHIC if severity == "total":
            _destroy(play, car, through)


def _hit_crew(play: Play[Car], car: Car, victims: int, through: Number) -> None:
    unhit = car.survivors
    with play.roll.aside():
        for _ in range(min(victims, len(unhit))):
            place = 1
            if len(unhit) > 1 and play.rule(RANDOM_CREW):
                place = play.roll.total("Who is hit", Dice(1, len(unhit)), basis=HOUSE)
            car, _ = wound(play, car, unhit.pop(place - 1), through)


def _destroy(play: Play[Car], car: Car, through: Number) -> None:
    car = play.put(replace(car, damage="total", wrecked=True))
    if play.rule(KIND_REFEREE):
        play.roll.note(car.name, "destroyed; a kind referee only wounds the crew", HOUSE)
        wound_everyone(play, car, through)
        return
    play.roll.note(car.name, "destroyed, with everyone aboard")
    for member in car.survivors:
        car = play.put(kill(car, member))
