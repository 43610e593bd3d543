"""`/vehicle-hit`."""

from rules.ad2300.damage import strike
from rules.ad2300.levels import Level
from rules.ad2300.sheet import Car, Face
from rules.ad2300.situations import CLOSE_RANGE
from rules.ad2300.tasks import AS_SITUATIONS, stated_difficulty, task
from rules.ad2300.wounds import wound_as_outcome
from rules.common.shot import ONE_SHOT, Shot, read_shot, roll_damage
from rules.common.volley import volley
from rules.dice.roller import HOUSE, Modifier
from rules.numbers import Number, show
from rules.refusal import Refusal
from rules.table.play import Play
from rules.table.ruleset import Person

_FACES = {
    Face.FRONT.value: "hits the front armour (the default)",
    Face.SIDE.value: "hits the side armour",
    Face.REAR.value: "hits the rear armour",
    Face.ABOVE.value: "cannot hit the suspension",
    Face.BELOW.value: "no roll for the suspension",
}
SITUATIONS = {CLOSE_RANGE: "doubles the DPV"} | _FACES | AS_SITUATIONS | ONE_SHOT


def vehicle_hit(play: Play[Car]) -> str:
    shot = read_shot(play)
    face = Face(play.one_of(_FACES) or shot.bearing.face or Face.FRONT)
    difficulty = stated_difficulty(play)
    _check_weapon(shot)
    modifiers = (Modifier("attack", shot.bonus(play)), shot.accuracy, play.modifier)
    return volley(
        play,
        shot,
        to_hit=lambda: task(play.roll, "To hit", difficulty, *modifiers),
        land=lambda: _land(play, shot, face),
    )


def _land(play: Play[Car], shot: Shot[Car], face: Face) -> str:
    dpv = roll_damage(shot.damage, play.roll)
    if CLOSE_RANGE in play.situation:
        play.roll.note("Close range", f"DPV {show(dpv)} × 2 = {show(dpv * 2)}")
        dpv *= 2
    if shot.occupant:
        return _hit_person(play, play.person(shot.target, shot.occupant), dpv)
    if shot.target.on_foot:
        return _hit_person(play, Person.on_foot(play.get(shot.target.id)), dpv)
    return strike(play, shot.target, dpv, face).words


def _check_weapon(shot: Shot[Car]) -> None:
    """Armament damage is to the main weapon, which is the first listed."""
    gunner = shot.mount
    if gunner is None or gunner.armament != Level.TOTAL:
        return
    if shot.weapon == next(iter(gunner.weapons), None):
        raise Refusal(f"{gunner.name}'s {shot.weapon} is destroyed. Fire another, or repair it.")


def _hit_person(play: Play[Car], person: Person[Car], dpv: Number) -> str:
    armor = person.sheet.armor if person.is_character else 0
    if armor:
        play.roll.note("Body armour", f"DPV {show(dpv)} less {show(armor)}", HOUSE)
    return wound_as_outcome(play, person, max(0, dpv - armor)).words
