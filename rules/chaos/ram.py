"""`/ram`: rams and fishtails, and a mount's charge and trample."""

from rules.chaos import combat
from rules.chaos.damage import dent, is_knocked_over, wound
from rules.chaos.sheet import Ride
from rules.chaos.skid import CIRCUMSTANCE_HELP, circumstances, driving_roll, leak
from rules.common.collision import Ram, come_to_rest, read_ram
from rules.dice.roller import HOUSE, Modifier
from rules.refusal import Refusal
from rules.table.play import Play
from rules.words import listed

TRAMPLE_DAMAGE = 4
SITUATIONS = (
    {"fishtail": "a sideswipe with the tail", "trample": "a mount: 4 + strength_bonus"}
    | CIRCUMSTANCE_HELP
    | combat.SITUATIONS
)


def ram(play: Play[Ride]) -> str:
    manner = play.one_of(("fishtail", "trample"))
    angle = {"fishtail": "sideswipe", "trample": "t-bone"}.get(manner, "rear")
    attempt = read_ram(play, angle=angle, from_standstill=manner == "trample")
    rammer, target = attempt.rammer, attempt.victim
    if not rammer.in_control:
        raise Refusal(f"{rammer.name} is out of control. Retake it with /skid first.")
    if rammer.is_mount and not rammer.mounted:
        raise Refusal(
            f"{rammer.name} has no rider. A GM remounts with /vehicle set stats:mounted=yes."
        )
    if manner == "trample" and not (rammer.is_mount and target):
        raise Refusal("Only a mount can trample, and not an obstacle. Leave trample out.")
    if target:
        dodge = combat.dodge_of(play, target) if combat.can_dodge(play, target) else None
        if not combat.strikes(play, Modifier("quality", rammer.quality), [], [], dodge):
            leak(play, rammer)
            return f"{rammer.name} misses {target.name}"
    if target and manner == "trample":
        harm = _take(play, target, max(0, TRAMPLE_DAMAGE + rammer.strength_bonus))
        play.roll.settle(harm.capitalize())
        return f"{rammer.name} tramples {target.name}: {harm}"
    headline = collide(play, attempt)
    leak(play, rammer)
    return headline


def _take(play: Play[Ride], target: Ride, damage: int | None) -> str:
    if target.on_foot:
        if damage is None:
            play.roll.note("No ram_damage is set", "1 damage", HOUSE)
        wound(play, target, next(iter(target.aboard), "Self"), 1 if damage is None else damage)
        return "no harm" if damage == 0 else "wounded"
    harm = "general damage" if dent(play, target, damage) else "no harm"
    return f"{harm}, rider down" if is_knocked_over(play, target) else harm


def collide(play: Play[Ride], ram: Ram[Ride]) -> str:
    rammer, target = ram.rammer, ram.victim
    if target is None:
        harm = _take(play, rammer, None)
        play.roll.settle(harm.capitalize())
        come_to_rest(play, ram)
        return f"{rammer.name} hits {ram.target_name}: {harm}"
    harm = _take(play, target, rammer.ram_damage)
    drivers = [(rammer, circumstances(play.situation))]
    if ram.vehicle:
        dent(play, rammer, target.ram_damage)
        drivers.append((target, [Modifier("rammed", -2)]))
    lost = [
        ride
        for each, modifiers in drivers
        if (ride := play.get(each.id)).in_control and ride.has_driver
        if not driving_roll(play, ride, *modifiers)
    ]
    and_control = ", and loses control" if any(each.id == target.id for each in lost) else ""
    play.roll.settle(f"{harm}{and_control}".capitalize())
    come_to_rest(play, ram)
    verb = "charges" if rammer.is_mount else "fishtails" if "fishtail" in play.situation else "rams"
    spun = f"; {listed(each.name for each in lost)} out of control" if lost else ""
    return f"{rammer.name} {verb} {target.name}: {harm}{spun}"
