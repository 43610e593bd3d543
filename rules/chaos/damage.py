"""What damage does to a ride, to its parts and to those aboard."""

from rules.chaos.sheet import MOST_FLATS, MOST_POINTS, MOST_WINGS, Ride
from rules.dice.pool import Dice
from rules.dice.roller import HOUSE
from rules.numbers import Number, show
from rules.sheet.copying import replace
from rules.sheet.kinds import whole
from rules.table.play import Play
from rules.table.ruleset import HouseRule
from rules.words import counted

LEAK_DIE = HouseRule("leak_die", 6, whole(1, 100), "the die for the turns until a leak stops it")


def dent(play: Play[Ride], ride: Ride, damage: Number | None, penetration: int = 0) -> bool:
    """Whether it takes a point of general damage, as it does for sure where `damage` is None."""
    ride = play.get(ride.id)
    dented = damage is None or damage > ride.armor
    cause = (
        "with no ram_damage to go by"
        if damage is None
        else f"{show(damage)} against armour {ride.armor}"
    )
    play.roll.note(ride.name, f"{cause}: {'a point of general' if dented else 'no'} damage", HOUSE)
    ride = replace(ride, general_damage=min(MOST_POINTS, ride.general_damage + dented))
    if ride.soak and damage is not None:
        worn = min(ride.armor, damage // ride.soak + penetration // ride.soak)
        if worn:
            play.roll.note("Soak", f"at {ride.soak} a point, {worn} armour is worn away")
            ride = replace(ride, armor=ride.armor - worn)
    play.put(ride)
    return dented


def wound(play: Play[Ride], ride: Ride, member: str, damage: Number) -> Ride:
    play.roll.note(ride.who(member), f"takes {show(damage)} damage")
    return play.put(ride.wounded(member, "damage", damage)) if damage else ride


def unseat(play: Play[Ride], mount: Ride, why: str) -> None:
    play.roll.note(mount.name, f"{why}: its rider is dismounted; the fall is the GM's call")
    play.put(replace(play.get(mount.id), mounted=False, speed=0))


def is_knocked_over(play: Play[Ride], target: Ride) -> bool:
    knocked_over = target.is_mount and target.mounted and "knocked over" in play.situation
    if knocked_over:
        unseat(play, target, "knocked over")
    return knocked_over


def break_part(play: Play[Ride], ride: Ride, part: str) -> str:
    if part == "tire":
        play.roll.settle("A flat tire")
        play.put(replace(ride, flat_tires=min(MOST_FLATS, ride.flat_tires + 1)))
        return "a flat tire"
    if part == "tank":
        play.roll.settle("A leak")
        turns = play.roll.total("Turns of fuel left", Dice(1, play.rule(LEAK_DIE)), basis=HOUSE)
        if ride.leaking and ride.fuel_turns is not None:
            turns = min(turns, ride.fuel_turns)
        play.put(replace(ride, leaking=True, fuel_turns=turns))
        return f"a leak, with {counted(turns, 'turn')} of fuel left"
    wings = min(MOST_WINGS, ride.broken_wings + 1)
    down = wings == MOST_WINGS
    play.roll.settle("Wrecked" if down else "A broken wing")
    play.put(replace(ride, broken_wings=wings, wrecked=ride.wrecked or down))
    return (
        "both wings are broken, and it goes down"
        if down
        else "a broken wing, and it starts to sink"
    )
