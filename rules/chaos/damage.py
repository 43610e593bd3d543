"""What damage does to a ride, to its parts and to those aboard."""

from rules.chaos.sheet import MOST_FLATS, MOST_POINTS, MOST_WINGS, Ride
from rules.common.verdicts import NO_HARM, WRECKED
from rules.dice.pool import Dice
from rules.dice.roller import HOUSE
from rules.dice.verdict import Verdict
from rules.numbers import Number, show
from rules.sheet.copying import replace
from rules.sheet.kinds import whole
from rules.table.play import Play
from rules.table.ruleset import HouseRule
from rules.words import counted

LEAK_DIE = HouseRule("leak_die", 6, whole(1, 100), "the die for the turns until a leak stops it")

KNOCKED_OVER = "knocked over"
KNOCKING_OVER = {KNOCKED_OVER: "a hit unseats the rider"}

GENERAL_DAMAGE = Verdict("general damage", "General damage")
ARMOR_WORN = Verdict("armor worn", "Armour worn")
FLAT_TIRE = Verdict("flat tire", "A flat tire")
LEAK = Verdict("leak", "A leak")
BROKEN_WING = Verdict("broken wing", "A broken wing")


def dent(play: Play[Ride], ride: Ride, damage: Number | None, penetration: int = 0) -> Verdict:
    """Damage over its armour is a point of general damage, and so is a ram of unknown damage."""
    ride = play.get(ride.id)
    if damage is None:
        dented, cause = True, "with no ram_damage to go by"
    else:
        dented, cause = damage > ride.armor, f"{show(damage)} against armour {ride.armor}"
    play.roll.note(ride.name, f"{cause}: {'a point of general' if dented else 'no'} damage", HOUSE)
    worn = 0 if damage is None else _soak(play, ride, damage, penetration)
    points = min(MOST_POINTS, ride.general_damage + dented)
    play.put(replace(ride, general_damage=points, armor=ride.armor - worn))
    if dented:
        return GENERAL_DAMAGE
    return ARMOR_WORN if worn else NO_HARM


def _soak(play: Play[Ride], ride: Ride, damage: Number, penetration: int) -> int:
    """The armour that is worn away."""
    if not ride.soak:
        return 0
    worn = min(ride.armor, damage // ride.soak + penetration // ride.soak)
    if worn:
        play.roll.note("Soak", f"at {ride.soak} a point, {worn} armour is worn away")
    return worn


def flatten_tire(play: Play[Ride], ride: Ride) -> str:
    play.roll.settle(FLAT_TIRE)
    play.put(replace(ride, flat_tires=min(MOST_FLATS, ride.flat_tires + 1)))
    return "a flat tire"


def hole_tank(play: Play[Ride], ride: Ride) -> str:
    play.roll.settle(LEAK)
    turns = play.roll.total("Turns of fuel left", Dice(1, play.rule(LEAK_DIE)), basis=HOUSE)
    if ride.leaking and ride.fuel_turns is not None:
        turns = min(turns, ride.fuel_turns)  # a second hole puts no fuel back
    play.put(replace(ride, leaking=True, fuel_turns=turns))
    return f"a leak, with {counted(turns, 'turn')} of fuel left"


def break_wing(play: Play[Ride], ride: Ride) -> str:
    ride = play.put(replace(ride, broken_wings=min(MOST_WINGS, ride.broken_wings + 1)))
    if ride.broken_wings < MOST_WINGS:
        play.roll.settle(BROKEN_WING)
        return "a broken wing, and it starts to sink"
    play.roll.settle(WRECKED)
    play.put(replace(ride, wrecked=True))
    return "both wings are broken, and it goes down"


def wound(play: Play[Ride], ride: Ride, member: str, damage: Number) -> Ride:
    play.roll.note(ride.who(member), f"takes {show(damage)} damage")
    return play.put(ride.wounded(member, "damage", damage)) if damage else ride


def unseat(play: Play[Ride], mount: Ride, why: str) -> None:
    play.roll.note(mount.name, f"{why}: its rider is dismounted; the fall is the GM's call")
    play.put(replace(play.get(mount.id), mounted=False, speed=0))


def knock_over(play: Play[Ride], target: Ride) -> bool:
    """Whether a rider comes down, as the situation may say of any hit."""
    knocked_over = target.is_ridden and KNOCKED_OVER in play.situation
    if knocked_over:
        unseat(play, target, "knocked over")
    return knocked_over
