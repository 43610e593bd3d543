"""`/vehicle-hit`."""

from rules.ad2300.damage import FROM_ABOVE, FROM_BELOW, strike
from rules.ad2300.sheet import Car
from rules.ad2300.tasks import AS_SITUATIONS, DIFFICULTIES, task
from rules.ad2300.wounds import IN_WORDS, wound
from rules.common.shot import read_shot, roll_damage
from rules.dice.roller import HOUSE, Modifier
from rules.numbers import Number, show
from rules.refusal import Refusal
from rules.table.play import Play

_FACES = {
    "front": "hits the front armour (the default)",
    "side": "hits the side armour",
    "rear": "hits the rear armour",
    FROM_ABOVE: "cannot hit the suspension",
    FROM_BELOW: "no roll for the suspension",
}
SITUATIONS = {"close range": "doubles the DPV"} | _FACES | AS_SITUATIONS


def vehicle_hit(play: Play[Car]) -> str:
    shot, roll = read_shot(play), play.roll
    face = play.one_of(_FACES) or "front"
    difficulty = DIFFICULTIES[play.one_of(DIFFICULTIES) or "routine"]
    gunner = shot.attacker
    if gunner and gunner.armament == "total" and shot.weapon == next(iter(gunner.weapons), None):
        raise Refusal(f"{gunner.name}'s {shot.weapon} is destroyed. Fire another, or repair it.")
    if shot.rolls_to_hit and not task(
        roll, "To hit", difficulty, Modifier("attack", shot.bonus(play)), play.modifier
    ):
        roll.settle("Miss")
        return shot.headline("misses")
    dpv = roll_damage(shot.damage, roll)
    if "close range" in play.situation:
        roll.note("Close range", f"DPV {show(dpv)} × 2 = {show(dpv * 2)}")
        dpv *= 2
    if shot.target.on_foot:
        return f"{shot.headline('hits')}: {_hit_person(play, shot.target, dpv)}"
    return f"{shot.headline('hits')}: {strike(play, shot.target, dpv, face).words}"


def _hit_person(play: Play[Car], person: Car, dpv: Number) -> str:
    if person.armor:
        play.roll.note("Body armour", f"DPV {show(dpv)} less {show(person.armor)}", HOUSE)
    member = next(iter(person.survivors), "")
    _, suffered = wound(play, person, member, max(0, dpv - person.armor))
    play.roll.settle(IN_WORDS[suffered].capitalize())
    return IN_WORDS[suffered]
