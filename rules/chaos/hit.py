"""`/vehicle-hit`: at the vehicle, one of its parts, or someone aboard."""

from rules.chaos import combat
from rules.chaos.damage import break_part, dent, is_knocked_over, unseat, wound
from rules.chaos.sheet import Ride
from rules.chaos.skid import lose_control
from rules.common.shot import Shot, read_shot, roll_damage
from rules.dice.roller import HOUSE, Modifier
from rules.numbers import Number, show
from rules.refusal import Refusal
from rules.table.play import Play

# Each part, and the kinds of ride that have one.
_PARTS = {
    "tire": ("ground", "air"),
    "tank": ("ground", "hover", "air", "water", "space"),
    "wing": ("air", "space"),
}
_PEOPLE = ("occupant", "driver", "rider")
SITUATIONS = {
    "tire": "called; needs expert",
    "tank": "called; needs expert",
    "wing": "called",
    "occupant": "called, unless open",
    "driver": "called, unless open; then concentration",
    "rider": "called, or awkward in melee; then balance",
    "expert": "the shooter can pick out a tire or tank",
    "open": "the vehicle gives no cover",
    "erratic": "−4",
    "different directions": "the same as erratic",
    "driving": "the shooter is driving: awkward and offhand",
    "melee": "not a ranged attack",
    "long weapon": "from the saddle: +2 damage and penetration",
    "penetration N": "wears armour away",
    "target awkward": "−20 on its resist",
    "target disoriented": "−20 on its resist",
} | combat.SITUATIONS


def vehicle_hit(play: Play[Ride]) -> str:
    at_a_person = play.given("occupant") or bool(play.one_of(_PEOPLE))
    shot = read_shot(play, needs_damage=not play.one_of(_PARTS), at_itself=at_a_person)
    target, called = shot.target, play.one_of((*_PARTS, *_PEOPLE))
    part, member = called if called in _PARTS else "", _victim(play, target, called)
    _check_shot(play, shot, part, member)
    if shot.rolls_to_hit and not _hits(play, shot, part, member):
        return shot.headline("misses")
    if part:
        return f"{shot.headline('hits')}: {break_part(play, target, part)}"
    damage, penetration = _damage(play, shot)
    if member:
        return f"{shot.shooter} hits {_wound(play, shot, member, damage)}"
    dented = dent(play, target, damage, penetration)
    worn = play.get(target.id).armor < target.armor
    play.roll.settle("General damage" if dented else "Armour worn" if worn else "No harm")
    words = "general damage" if dented else "its armour wears" if worn else "no harm done"
    down = ", and its rider is down" if is_knocked_over(play, target) else ""
    return f"{shot.headline('hits')}: {words}{down}"


def _victim(play: Play[Ride], target: Ride, called: str) -> str:
    if play.given("occupant"):
        return target.member(play.option("occupant"))
    if called not in _PEOPLE and not target.on_foot:
        return ""
    if not target.aboard:
        raise Refusal(f"Nobody is aboard {target.name}. Shoot at the vehicle itself.")
    if called == "occupant" and len(target.aboard) > 1:
        play.roll.note("Nobody is named", "the shot is at the first passenger", HOUSE)
        return target.aboard[1]
    return target.aboard[0]


def _check_shot(play: Play[Ride], shot: Shot[Ride], part: str, member: str) -> None:
    attacker, target = shot.attacker, shot.target
    if attacker and not attacker.in_control and attacker.id != target.id:
        raise Refusal(
            f"{attacker.name} is out of control, so those aboard may attack only each other. "
            "Retake control with /skid."
        )
    if part and (member or target.kind not in _PARTS[part]):
        raise Refusal(f"There is no {part} to hit there ({target.name} is of kind {target.kind}).")
    if part in {"tire", "tank"} and shot.rolls_to_hit and "expert" not in play.situation:
        raise Refusal(
            f"Only an expert can hit a {part}. Use situation:{part}, expert if they are one."
        )
    if "rider" in play.situation and not target.is_mount:
        raise Refusal(f"{target.name} is not a mount. Use situation:driver or occupant.")
    if (
        "long weapon" in play.situation
        and attacker
        and not (attacker.is_mount and attacker.mounted)
    ):
        play.roll.note("Long weapon", "no bonus, as it is not used from the saddle")
        del play.situation["long weapon"]
        play.situation["melee"] = 1


def _hits(play: Play[Ride], shot: Shot[Ride], part: str, member: str) -> bool:
    attacker, target, situation = shot.attacker, shot.target, play.situation
    bonus = Modifier("attack", shot.bonus(play))
    house = ["awkward", "offhand"] if "driving" in situation else []
    if attacker and attacker.id == target.id:
        return combat.strikes(play, bonus, [], house, dodge=[])
    melee = "melee" in situation or "long weapon" in situation
    moving = bool(
        attacker and not attacker.on_foot and attacker.speed and target.speed and not melee
    )
    erratic = "erratic" in situation or "different directions" in situation
    printed = [Modifier("both moving", -4 * moving), Modifier("erratic", -4 * erratic)]
    dodge = combat.dodge_of(play, target) if combat.can_dodge(play, target) else None
    if member and target.is_mount:
        house += ["awkward" if melee else combat.CALLED_SHOT] if target.mounted else []
        in_the_saddle = ["awkward"] if target.mounted else []
        dodge = None if "no room" in situation else combat.dodge_of(play, target, *in_the_saddle)
    elif part or (member and not target.on_foot and "open" not in situation):
        house.append(combat.CALLED_SHOT)
    return combat.strikes(play, bonus, printed, house, dodge)


def _damage(play: Play[Ride], shot: Shot[Ride]) -> tuple[Number, int]:
    damage, penetration = roll_damage(shot.damage, play.roll), play.situation.get("penetration", 0)
    if "long weapon" not in play.situation:
        return damage, penetration
    play.roll.note("Long weapon from the saddle", "+2 damage, +2 penetration")
    return damage + 2, penetration + 2


def _wound(play: Play[Ride], shot: Shot[Ride], member: str, damage: Number) -> str:
    ride = wound(play, shot.target, member, damage)
    words = f"{ride.who(member)} for {show(damage)}"
    at_the_controls = member == ride.aboard[0] and not ride.on_foot and not ride.wrecked
    # With no roll to hit there is no attacker to be awkward, so the plain words mean the target.
    prefixes = ("target ",) if shot.rolls_to_hit else ("target ", "")
    hindered = any(
        f"{p}{word}" in play.situation for p in prefixes for word in ("awkward", "disoriented")
    )
    outcome = "Wounded" if damage else "No harm"
    if at_the_controls and ride.is_mount:
        fell = is_knocked_over(play, ride)
        if (
            ride.mounted
            and not fell
            and not combat.resists(play, "balance", ride.balance, hindered=hindered)
        ):
            unseat(play, ride, "balance is lost")
            fell = True
        if fell:
            outcome, words = "Dismounted", f"{words}, who is dismounted"
    elif (at_the_controls and damage and ride.in_control) and not combat.resists(
        play, "concentration", ride.concentration, hindered=hindered
    ):
        lose_control(play, ride)
        outcome, words = "Wounded, and loses control", f"{words}: {ride.name} is out of control"
    play.roll.settle(outcome)
    return words
