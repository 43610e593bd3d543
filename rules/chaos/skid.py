"""Driving rolls: losing control, retaking it, and how far each ride gets in a chase."""

from collections.abc import Mapping

from rules.chaos.sheet import Ride
from rules.common.chase import Driving
from rules.common.collision import offer_crash
from rules.dice.pool import D10
from rules.dice.roller import HOUSE, Modifier
from rules.numbers import Number, show
from rules.sheet.copying import replace
from rules.sheet.kinds import whole
from rules.table.play import Play
from rules.table.ruleset import HouseRule
from rules.words import counted

MANEUVERS = {
    **{"straight": 0, "sharp turn": -3, "many turns": -4, "180": -5, "traffic": -5},
    **{"low flight": -5, "loop": -6, "jump": -6},
}
MANEUVER_HELP = {name: f"{show(levels)} levels" for name, levels in MANEUVERS.items()}
CIRCUMSTANCES = {"speeding": -2, "fighting": -4}
CIRCUMSTANCE_HELP = {name: f"{show(levels)} to driving" for name, levels in CIRCUMSTANCES.items()}
SITUATIONS = CIRCUMSTANCE_HELP | {"built for it": "no penalty for a loop or jump"}
TICKS_A_TURN = HouseRule(
    "ticks_a_turn", 10, whole(1, 100), "for the pace of a mount or walker that has no speed set"
)


def circumstances(situation: Mapping[str, int]) -> list[Modifier]:
    return [Modifier(name, levels) for name, levels in CIRCUMSTANCES.items() if name in situation]


def driving_roll(play: Play[Ride], ride: Ride, *modifiers: Modifier) -> bool:
    """Failure loses control."""
    skill, title = Modifier("skill", ride.skill), f"{ride.name} drives"
    if ride.broken_wings:
        play.roll.note(ride.name, "keeps sinking on its broken wing")
    passed = play.roll.stay_under(title, D10, skill, *modifiers, *ride.damage_penalties)
    if not passed:
        lose_control(play, ride)
    return passed


def lose_control(play: Play[Ride], ride: Ride) -> None:
    ride = play.put(replace(play.get(ride.id), in_control=False))
    play.owe_check(ride)
    offer_crash(play, ride, [ride.speed], "Turn")


def drive(play: Play[Ride], ride: Ride, situation: Mapping[str, int], modifier: Modifier) -> str:
    maneuver = play.maneuver("straight")
    play.settle_check(ride)
    if not ride.in_control:
        demand = Modifier("retaking control", -3)
    elif maneuver in {"loop", "jump"} and "built for it" in situation:
        demand = Modifier(maneuver, 0)
    else:
        demand = Modifier(maneuver, MANEUVERS[maneuver])
    if driving_roll(play, ride, demand, *circumstances(situation), modifier):
        play.put(replace(ride, in_control=True))
        outcome = "keeps control" if ride.in_control else "retakes control"
    else:
        outcome = "loses control" if ride.in_control else "is still out of control"
    play.roll.settle(outcome.removeprefix("is ").capitalize())
    return f"{ride.name} {outcome}"


def leak(play: Play[Ride], ride: Ride) -> None:
    """A turn of driving has passed."""
    ride = play.get(ride.id)
    if ride.leaking and ride.fuel_turns:
        left = ride.fuel_turns - 1
        words = f"has fuel for {counted(left, 'more turn')}" if left else "runs dry, and stops"
        play.roll.note(ride.name, words, HOUSE)
        play.put(replace(ride, fuel_turns=left, speed=ride.speed if left else 0))


def movement(play: Play[Ride], ride: Ride) -> Number:
    if not ride.in_control:
        return 0
    riding = ride.is_mount and ride.mounted
    unhorsed = ride.is_mount and not ride.mounted
    if unhorsed or (ride.max_speed is None and (riding or ride.on_foot)):
        return (3 if riding else 1) * play.rule(TICKS_A_TURN)
    return ride.speed


DRIVING: Driving[Ride] = Driving(drive, movement, after_turn=leak)
