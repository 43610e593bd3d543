"""`/vehicle-hit`."""

from rules.ad2300.damage import strike
from rules.ad2300.levels import Level
from rules.ad2300.sheet import Car, Face
from rules.ad2300.situations import CLOSE_RANGE
from rules.ad2300.tasks import AS_SITUATIONS, stated_difficulty, task
from rules.ad2300.wounds import wound_on_foot
from rules.common.shot import Shot, read_shot, roll_damage
from rules.common.verdicts import MISS
from rules.dice.roller import HOUSE, Modifier
from rules.numbers import Number, show
from rules.refusal import Refusal
from rules.table.play import Play

_FACES = {
    Face.FRONT.value: "hits the front armour (the default)",
    Face.SIDE.value: "hits the side armour",
    Face.REAR.value: "hits the rear armour",
    Face.ABOVE.value: "cannot hit the suspension",
    Face.BELOW.value: "no roll for the suspension",
}
SITUATIONS = {CLOSE_RANGE: "doubles the DPV"} | _FACES | AS_SITUATIONS


def vehicle_hit(play: Play[Car]) -> str:
    shot, roll = read_shot(play), play.roll
    face = Face(play.one_of(_FACES) or Face.FRONT)
    difficulty = stated_difficulty(play)
    _check_weapon(shot)
    if shot.rolls_to_hit and not task(
        roll, "To hit", difficulty, Modifier("attack", shot.bonus(play)), play.modifier
    ):
        roll.settle(MISS)
        return shot.headline("misses")
    dpv = roll_damage(shot.damage, roll)
    if CLOSE_RANGE in play.situation:
        roll.note("Close range", f"DPV {show(dpv)} × 2 = {show(dpv * 2)}")
        dpv *= 2
    if shot.target.on_foot:
        return f"{shot.headline('hits')}: {_hit_person(play, shot.target, dpv)}"
    return f"{shot.headline('hits')}: {strike(play, shot.target, dpv, face).words}"


def _check_weapon(shot: Shot[Car]) -> None:
    """Armament damage is to the main weapon, which is the first listed."""
    gunner = shot.attacker
    if gunner is None or gunner.armament != Level.TOTAL:
        return
    if shot.weapon == next(iter(gunner.weapons), None):
        raise Refusal(f"{gunner.name}'s {shot.weapon} is destroyed. Fire another, or repair it.")


def _hit_person(play: Play[Car], person: Car, dpv: Number) -> str:
    if person.armor:
        play.roll.note("Body armour", f"DPV {show(dpv)} less {show(person.armor)}", HOUSE)
    return wound_on_foot(play, person, max(0, dpv - person.armor)).words
