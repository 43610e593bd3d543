"""What a shot is aimed at, and whether it may be."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from rules.chaos.sheet import Ride
from rules.common.shot import Shot, read_shot
from rules.dice.roller import HOUSE
from rules.refusal import Refusal
from rules.table.play import Play


class Part(StrEnum):
    TIRE = "tire"
    TANK = "tank"
    WING = "wing"


@dataclass(frozen=True)
class WholeRide:
    pass


@dataclass(frozen=True)
class Occupant:
    """Someone in a vehicle, or on foot."""

    member: str


@dataclass(frozen=True)
class Rider:
    """Someone with a mount, in the saddle or not."""

    member: str


Aim: TypeAlias = WholeRide | Part | Occupant | Rider

KINDS_WITH = {
    Part.TIRE: ("ground", "air"),
    Part.TANK: ("ground", "hover", "air", "water", "space"),
    Part.WING: ("air", "space"),
}
ONLY_FOR_AN_EXPERT = (Part.TIRE, Part.TANK)

OCCUPANT, DRIVER, RIDER = PEOPLE = ("occupant", "driver", "rider")
EXPERT = "expert"
AIMS = {
    Part.TIRE.value: "called; needs expert",
    Part.TANK.value: "called; needs expert",
    Part.WING.value: "called",
    OCCUPANT: "called, unless open",
    DRIVER: "called, unless open; then concentration",
    RIDER: "called, or awkward in melee; then balance",
    EXPERT: "the shooter can pick out a tire or tank",
}


def take_aim(play: Play[Ride]) -> tuple[Shot[Ride], Aim]:
    at_a_person = play.given("occupant") or bool(play.one_of(PEOPLE))
    at_a_part = bool(play.one_of(tuple(Part)))
    shot = read_shot(play, needs_damage=not at_a_part, at_itself=at_a_person)
    called = play.one_of((*Part, *PEOPLE))  # asked again, as the weapon may call the shot too
    target = shot.target
    member = _member(play, target, called)
    _check_control(shot)
    if called in tuple(Part):
        return shot, _part(play, shot, Part(called), member)
    if called == RIDER and not target.is_mount:
        raise Refusal(f"{target.name} is not a mount. Use situation:driver or occupant.")
    if not member:
        return shot, WholeRide()
    return shot, Rider(member) if target.is_mount else Occupant(member)


def _member(play: Play[Ride], target: Ride, called: str) -> str:
    """Whom the shot is at; empty for nobody."""
    if play.given("occupant"):
        return target.member(play.option("occupant"))
    if called not in PEOPLE and not target.on_foot:
        return ""
    if not target.aboard:
        raise Refusal(f"Nobody is aboard {target.name}. Shoot at the vehicle itself.")
    driver, *passengers = target.aboard
    if called == OCCUPANT and passengers:
        play.roll.note("Nobody is named", "the shot is at the first passenger", HOUSE)
        return passengers[0]
    return driver


def _check_control(shot: Shot[Ride]) -> None:
    attacker = shot.attacker
    if attacker and not attacker.in_control and attacker.id != shot.target.id:
        raise Refusal(
            f"{attacker.name} is out of control, so those aboard may attack only each other. "
            "Retake control with /skid."
        )


def _part(play: Play[Ride], shot: Shot[Ride], part: Part, member: str) -> Part:
    target = shot.target
    if member or target.kind not in KINDS_WITH[part]:
        raise Refusal(f"There is no {part} to hit there ({target.name} is of kind {target.kind}).")
    if part in ONLY_FOR_AN_EXPERT and shot.rolls_to_hit and EXPERT not in play.situation:
        raise Refusal(
            f"Only an expert can hit a {part}. Use situation:{part}, expert if they are one."
        )
    return part
