"""`/vehicle-hit`: the roll to hit, and what a hit does where it was aimed."""

from rules.chaos import combat
from rules.chaos.aim import AIMS, Aim, Occupant, Part, Rider, WholeRide, take_aim
from rules.chaos.combat import Dodge, Penalty, dodge_of, riders_dodge, strikes
from rules.chaos.damage import (
    ARMOR_WORN,
    GENERAL_DAMAGE,
    KNOCKING_OVER,
    break_wing,
    dent,
    flatten_tire,
    hole_tank,
    knock_over,
    unseat,
    wound,
)
from rules.chaos.resist import resists
from rules.chaos.sheet import Ride
from rules.chaos.skid import lose_control
from rules.common.shot import Shot, roll_damage
from rules.common.verdicts import NO_HARM, WOUNDED
from rules.dice.roller import Modifier
from rules.dice.verdict import Verdict
from rules.numbers import Number, show
from rules.table.play import Play

OPEN, ERRATIC, DIFFERENT_DIRECTIONS = "open", "erratic", "different directions"
DRIVING, MELEE, LONG_WEAPON, PENETRATION = "driving", "melee", "long weapon", "penetration"
TARGET_AWKWARD, TARGET_DISORIENTED = "target awkward", "target disoriented"
SITUATIONS = {
    **AIMS,
    OPEN: "the vehicle gives no cover",
    ERRATIC: "−4",
    DIFFERENT_DIRECTIONS: "the same as erratic",
    DRIVING: "the shooter is driving: awkward and offhand",
    MELEE: "not a ranged attack",
    LONG_WEAPON: "from the saddle: +2 damage and penetration",
    f"{PENETRATION} N": "wears armour away",
    TARGET_AWKWARD: "−20 on its resist",
    TARGET_DISORIENTED: "−20 on its resist",
    **combat.SITUATIONS,
    **KNOCKING_OVER,
}

BOTH_MOVING = Modifier("both moving", -4)
MOVING_ERRATICALLY = Modifier("erratic", -4)
FROM_THE_SADDLE = 2  # a long weapon's bonus, to damage and to penetration

DISMOUNTED = Verdict("dismounted", "Dismounted")
WOUNDED_AND_LOSES_CONTROL = Verdict("wounded loses control", "Wounded, and loses control")
_DONE_TO_A_RIDE = {
    GENERAL_DAMAGE: "general damage",
    ARMOR_WORN: "its armour wears",
    NO_HARM: "no harm done",
}


def vehicle_hit(play: Play[Ride]) -> str:
    shot, aim = take_aim(play)
    if LONG_WEAPON in play.situation and not _from_the_saddle(shot):
        play.roll.note("Long weapon", "no bonus, as it is not used from the saddle")
    if shot.rolls_to_hit and not _hits(play, shot, aim):
        return shot.headline("misses")
    match aim:
        case WholeRide():
            return f"{shot.headline('hits')}: {_hit_ride(play, shot)}"
        case Part.TIRE:
            return f"{shot.headline('hits')}: {flatten_tire(play, shot.target)}"
        case Part.TANK:
            return f"{shot.headline('hits')}: {hole_tank(play, shot.target)}"
        case Part.WING:
            return f"{shot.headline('hits')}: {break_wing(play, shot.target)}"
        case Occupant() | Rider():
            return f"{shot.shooter} hits {_hit_person(play, shot, aim)}"


# The roll to hit


def _hits(play: Play[Ride], shot: Shot[Ride], aim: Aim) -> bool:
    target, bonus = shot.target, Modifier("attack", shot.bonus(play))
    at_the_wheel = [Penalty.AWKWARD, Penalty.OFFHAND] if DRIVING in play.situation else []
    if shot.attacker and shot.attacker.id == target.id:
        # Within one vehicle there is no cover or motion, and its quality helps nobody.
        return strikes(play, bonus, Dodge(quality=0), penalties=at_the_wheel)
    dodge = riders_dodge(play, target) if isinstance(aim, Rider) else dodge_of(play, target)
    penalties = [*at_the_wheel, *_for_aim(play, target, aim)]
    return strikes(play, bonus, dodge, _for_motion(play, shot), penalties)


def _for_motion(play: Play[Ride], shot: Shot[Ride]) -> list[Modifier]:
    attacker, penalties = shot.attacker, []
    from_a_moving_vehicle = attacker and attacker.speed and not attacker.on_foot
    if from_a_moving_vehicle and shot.target.speed and not _in_melee(play):
        penalties.append(BOTH_MOVING)
    if _any_of(play, ERRATIC, DIFFERENT_DIRECTIONS):
        penalties.append(MOVING_ERRATICALLY)
    return penalties


def _for_aim(play: Play[Ride], target: Ride, aim: Aim) -> list[Penalty]:
    has_cover = not target.on_foot and OPEN not in play.situation
    match aim:
        case Part():
            return [Penalty.CALLED_SHOT]
        case Occupant() if has_cover:
            return [Penalty.CALLED_SHOT]
        case Rider() if target.mounted:
            return [Penalty.AWKWARD if _in_melee(play) else Penalty.CALLED_SHOT]
    return []


# On a hit


def _damage(play: Play[Ride], shot: Shot[Ride]) -> tuple[Number, int]:
    """With its penetration."""
    damage = roll_damage(shot.damage, play.roll)
    penetration = play.situation.get(PENETRATION, 0)
    if LONG_WEAPON in play.situation and _from_the_saddle(shot):
        play.roll.note("Long weapon from the saddle", "+2 damage, +2 penetration")
        return damage + FROM_THE_SADDLE, penetration + FROM_THE_SADDLE
    return damage, penetration


def _hit_ride(play: Play[Ride], shot: Shot[Ride]) -> str:
    damage, penetration = _damage(play, shot)
    harm = dent(play, shot.target, damage, penetration)
    play.roll.settle(harm)
    if knock_over(play, shot.target):
        return f"{_DONE_TO_A_RIDE[harm]}, and its rider is down"
    return _DONE_TO_A_RIDE[harm]


def _hit_person(play: Play[Ride], shot: Shot[Ride], aim: Occupant | Rider) -> str:
    damage, _ = _damage(play, shot)
    ride = wound(play, shot.target, aim.member, damage)
    words = f"{ride.who(aim.member)} for {show(damage)}"
    at_the_controls = aim.member == ride.aboard[0] and not ride.on_foot and not ride.wrecked
    match aim:
        case Rider() if at_the_controls and _falls(play, shot, ride):
            play.roll.settle(DISMOUNTED)
            return f"{words}, who is dismounted"
        case Occupant() if at_the_controls and damage and _loses_concentration(play, shot, ride):
            lose_control(play, ride)
            play.roll.settle(WOUNDED_AND_LOSES_CONTROL)
            return f"{words}: {ride.name} is out of control"
    play.roll.settle(WOUNDED if damage else NO_HARM)
    return words


def _falls(play: Play[Ride], shot: Shot[Ride], mount: Ride) -> bool:
    if not mount.mounted:
        return False
    if knock_over(play, mount):
        return True
    if resists(play, "balance", mount.balance, hindered=_is_hindered(play, shot)):
        return False
    unseat(play, mount, "balance is lost")
    return True


def _loses_concentration(play: Play[Ride], shot: Shot[Ride], ride: Ride) -> bool:
    if not ride.in_control:
        return False
    return not resists(play, "concentration", ride.concentration, hindered=_is_hindered(play, shot))


# The situation


def _is_hindered(play: Play[Ride], shot: Shot[Ride]) -> bool:
    if _any_of(play, TARGET_AWKWARD, TARGET_DISORIENTED):
        return True
    # With no roll to hit there is no attacker to be awkward, so the plain words mean the target.
    return not shot.rolls_to_hit and _any_of(play, Penalty.AWKWARD, Penalty.DISORIENTED)


def _in_melee(play: Play[Ride]) -> bool:
    return _any_of(play, MELEE, LONG_WEAPON)


def _from_the_saddle(shot: Shot[Ride]) -> bool:
    """With no attacker named, the GM's word for it will do."""
    return shot.attacker is None or shot.attacker.is_ridden


def _any_of(play: Play[Ride], *situations: str) -> bool:
    return any(each in play.situation for each in situations)
