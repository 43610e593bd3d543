"""Driving rolls: losing control, retaking it, and how far each ride gets in a chase."""

from collections.abc import Mapping

from rules.chaos.sheet import Ride
from rules.common.chase import Driving
from rules.common.collision import offer_crash
from rules.common.verdicts import KEEPS_CONTROL, LOSES_CONTROL, RETAKES_CONTROL
from rules.dice.pool import D10
from rules.dice.roller import HOUSE, Modifier
from rules.dice.verdict import Verdict
from rules.numbers import Number, show
from rules.sheet.copying import replace
from rules.sheet.kinds import whole
from rules.table.play import Play
from rules.table.ruleset import HouseRule
from rules.words import counted

STRAIGHT, LOOP, JUMP = "straight", "loop", "jump"
MANEUVERS = {
    STRAIGHT: 0,
    "sharp turn": -3,
    "many turns": -4,
    "180": -5,
    "traffic": -5,
    "low flight": -5,
    LOOP: -6,
    JUMP: -6,
}
RETAKING_CONTROL = Modifier("retaking control", -3)
MANEUVER_HELP = {name: f"{show(levels)} levels" for name, levels in MANEUVERS.items()}
CIRCUMSTANCES = {"speeding": -2, "fighting": -4}
CIRCUMSTANCE_HELP = {name: f"{show(levels)} to driving" for name, levels in CIRCUMSTANCES.items()}
BUILT_FOR_IT = "built for it"
SITUATIONS = CIRCUMSTANCE_HELP | {BUILT_FOR_IT: "no penalty for a loop or jump"}
TICKS_A_TURN = HouseRule(
    "ticks_a_turn", 10, whole(1, 100), "for the pace of a mount or walker that has no speed set"
)
RIDING_PACE, WALKING_PACE = 3, 1  # metres a tick

STILL_OUT_OF_CONTROL = Verdict("still out of control", "Still out of control")
_WHAT_IT_DOES = {
    KEEPS_CONTROL: "keeps control",
    LOSES_CONTROL: "loses control",
    RETAKES_CONTROL: "retakes control",
    STILL_OUT_OF_CONTROL: "is still out of control",
}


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
    demand = _demand(ride, play.maneuver(STRAIGHT), situation)
    play.settle_check(ride)
    if driving_roll(play, ride, demand, *circumstances(situation), modifier):
        play.put(replace(ride, in_control=True))
        verdict = KEEPS_CONTROL if ride.in_control else RETAKES_CONTROL
    else:
        verdict = LOSES_CONTROL if ride.in_control else STILL_OUT_OF_CONTROL
    play.roll.settle(verdict)
    return f"{ride.name} {_WHAT_IT_DOES[verdict]}"


def _demand(ride: Ride, maneuver: str, situation: Mapping[str, int]) -> Modifier:
    if not ride.in_control:
        return RETAKING_CONTROL
    if maneuver in {LOOP, JUMP} and BUILT_FOR_IT in situation:
        return Modifier(maneuver, 0)
    return Modifier(maneuver, MANEUVERS[maneuver])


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
    unhorsed = ride.is_mount and not ride.mounted
    if unhorsed or (ride.max_speed is None and (ride.is_ridden or ride.on_foot)):
        return (RIDING_PACE if ride.is_ridden else WALKING_PACE) * play.rule(TICKS_A_TURN)
    return ride.speed


DRIVING: Driving[Ride] = Driving(drive, movement, after_turn=leak)
