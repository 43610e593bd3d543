"""`/vehicle-hit`, and the roll to hit."""

from dataclasses import replace

from rules.common.shot import Shot, read_shot
from rules.common.verdicts import MISS
from rules.dice.roller import Modifier
from rules.hero.boosts import ECM, LOCK_ON, PUSH_LASERS, spend
from rules.hero.damage import take_body
from rules.hero.damage_dice import KILLING, NORMAL, normal_body, read_damage, roll_body
from rules.hero.engagement import INTERCEPT, Engagement, between, check_turn
from rules.hero.piloting import check
from rules.hero.ranges import range_penalty
from rules.hero.sheet import Ship
from rules.numbers import Number
from rules.refusal import Refusal
from rules.sheet.units import metres
from rules.table.play import Play
from rules.words import listed

_OVERRULE = "A GM can overrule that by giving a distance."

PHYSICAL, ENERGY = "physical", "energy"
SITUATIONS = {
    NORMAL: "dice count 0, 1 or 2 BODY (the default)",
    KILLING: "the dice's total is BODY",
    PHYSICAL: "against PD (the default)",
    ENERGY: "against ED",
}


def to_hit(play: Play[Ship], attacker: Ship | None, target: Ship, *modifiers: Modifier) -> bool:
    if attacker and not play.given("attack"):
        ocv = [Modifier(f"OCV{attacker.handicap}", attacker.effective_ocv)]
    else:
        ocv = [Modifier("OCV", play.bonus("attack"))]
    ocv += [spend(play, LOCK_ON, attacker, target)] if attacker else []
    dcv = [
        Modifier(f"DCV{target.handicap}", -target.effective_dcv),
        Modifier("ECM", -spend(play, ECM, target).value),
        Modifier("size", 2 * target.size // 3),
    ]
    if check(play.roll, "To hit", Modifier("base", 11), *ocv, *dcv, *modifiers, play.modifier):
        return True
    play.roll.settle(MISS)
    return False


def vehicle_hit(play: Play[Ship]) -> str:
    shot = read_shot(play)
    attacker, target = shot.attacker, shot.target
    killing = play.one_of((NORMAL, KILLING)) == KILLING
    energy = play.one_of((PHYSICAL, ENERGY)) == ENERGY
    pushed = int(spend(play, PUSH_LASERS, attacker).value) if attacker else 0
    if shot.rolls_to_hit:
        distance = _range_of(play, shot)
        penalty = Modifier(f"at {metres(distance)}", range_penalty(distance))
        gunner = Modifier(
            "gunner (house)", attacker.attack if attacker and not play.given("attack") else 0
        )
        if not to_hit(play, attacker, target, gunner, penalty):
            return shot.headline("misses")
    body = roll_body(play.roll, read_damage(shot.damage), killing=killing)
    body += normal_body(play.roll, pushed, "BODY from pushing")
    return f"{shot.headline('hits')}: {take_body(play, target, body, energy=energy)}"


def _range_of(play: Play[Ship], shot: Shot[Ship]) -> Number:
    """As given, or else the engagement's, whose turn must allow the shot."""
    attacker, distance = shot.attacker, play.distance()
    engagement = between(play, attacker, shot.target) if attacker else None
    check_turn(play, engagement)
    if not attacker or not engagement or (distance is not None and play.viewer.gm):
        return distance or 0
    play.repeatable = False
    if not engagement.may_fire(attacker):
        raise Refusal(
            f"{attacker.name} has no shot: the position is {engagement.position}. "
            f"Win a better one with /dogfight. {_OVERRULE}"
        )
    if distance not in {None, engagement.range}:
        play.require_gm("change the range of an engagement")
    if engagement.mode == INTERCEPT and (shot.weapon or not play.viewer.gm):
        _fire_once(play, engagement, attacker, shot.weapon)
    return engagement.range


def _fire_once(play: Play[Ship], engagement: Engagement, attacker: Ship, weapon: str) -> None:
    """A player's typed damage is one weapon, for a vehicle that lists none."""
    if not weapon and attacker.weapons:
        choice = listed(attacker.weapons, "or")
        raise Refusal(f"In an intercept each weapon fires once a turn, so name it: {choice}.")
    if (attacker.id, weapon) in engagement.fired:
        name = weapon or attacker.name
        raise Refusal(f"{name} fires once an intercept turn, and has fired. {_OVERRULE}")
    play.keep(replace(engagement, fired=(*engagement.fired, (attacker.id, weapon))))
