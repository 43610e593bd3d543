"""What the table remembers of two vehicles that are fighting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.declarations.fight import HIT
from rules.hero.sheet import Ship
from rules.numbers import Number
from rules.refusal import Refusal
from rules.sheet.units import DISTANCE, metres
from rules.table.play import Play
from rules.table.records import Record
from rules.table.ruleset import HouseRule

DOGFIGHT, INTERCEPT = "dogfight", "intercept"
NEUTRAL, HEAD_ON, SIDE_ON, TAIL_CHASE = "neutral", "head on", "side on", "tail chase"
END = "end engagement"
DETECTION_RANGE: HouseRule[Number] = HouseRule(
    "detection_range", 250_000, DISTANCE, "an intercept ends beyond this range"
)


@dataclass(frozen=True)
class Engagement(Record):
    """Its vehicles are in order of id, and so are its escapes."""

    KIND = "engagement"

    mode: str
    range: Number = 0
    position: str = ""  # of a dogfight, once rolled
    attacker: int | None = None
    escapes: tuple[int, ...] = (0, 0)
    escapes_needed: int = 0
    turn: int = 0  # the entry that last moved it on; older buttons are stale
    fired: tuple[tuple[int, str], ...] = ()  # in this intercept turn

    def describe(self, names: Sequence[str]) -> str:
        details = [self.position] if self.position else []
        if self.attacker is not None:
            details.append(f"{names[self.vehicles.index(self.attacker)]} attacking")
        if self.range or self.mode == INTERCEPT:
            details.append(f"range {metres(self.range)}")
        details += [
            f"{name} has {count} of {self.escapes_needed} escapes"
            for name, count in zip(names, self.escapes, strict=True)
            if count
        ]
        return ", ".join([f"{self.mode.capitalize()}: {names[0]} and {names[1]}", *details])

    def ended(self, names: Sequence[str]) -> str:
        return f"The {self.mode} of {names[0]} and {names[1]} is over"

    def may_fire(self, ship: Ship) -> bool:
        return self.position in {"", HEAD_ON} or self.attacker == ship.id


@dataclass(frozen=True)
class Declaration(Record):
    """Its first vehicle's intercept manoeuvre, waiting for the other's."""

    KIND = "declaration"
    PRIVATE = True

    maneuver: str

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[0]} has declared {self.maneuver} against {names[1]}"


def between(play: Play[Ship], one: Ship, other: Ship) -> Engagement | None:
    return play.record(Engagement, *sorted((one, other), key=lambda ship: ship.id))


def begin(one: Ship, other: Ship, mode: str, distance: Number = 0) -> Engagement:
    return Engagement(tuple(sorted((one.id, other.id))), mode, distance)


def opponent_of(play: Play[Ship], ship: Ship, option: str) -> Ship:
    opponent = play.vehicle(option)
    if opponent.id == ship.id:
        raise Refusal(f"{ship.name} cannot fight itself. Name another {option}.")
    if opponent.wrecked:
        raise Refusal(f"{opponent.name} is wrecked. Name another {option}.")
    return opponent


def move_on(play: Play[Ship], engagement: Engagement, *, shots: bool = True) -> None:
    """Keep it as a new turn, and offer what that turn allows."""
    engagement = play.keep(replace(engagement, turn=play.request.number, fired=()))
    one, other = (play.get(each) for each in engagement.vehicles)
    for ship, target in ((one, other), (other, one)):
        for weapon in ship.weapons if shots and engagement.may_fire(ship) else ():
            aim = {"attacker": [ship.id], "target": [target.id]}
            options = {**aim, "damage": weapon, "turn": engagement.turn}
            play.offer(f"{weapon}: {ship.name}", HIT.name, ship, options, lasting=True)
    pair = {"vehicle": [one.id], "opponent": [other.id], "turn": engagement.turn}
    play.offer("End engagement", END, one, pair, lasting=True)


def check_turn(play: Play[Ship], engagement: Engagement | None) -> None:
    if play.given("turn") and (engagement is None or engagement.turn != play.option("turn")):
        raise Refusal("That button has expired: the engagement has moved on. Nothing changed.")


def forget_declarations(play: Play[Ship], one: Ship, other: Ship) -> None:
    play.drop(play.record(Declaration, one, other))
    play.drop(play.record(Declaration, other, one))


def end(play: Play[Ship]) -> str:
    one, other = play.vehicle("vehicle"), play.vehicle("opponent")
    engagement = between(play, one, other)
    check_turn(play, engagement)
    play.drop(engagement)
    forget_declarations(play, one, other)
    return f"{one.name} and {other.name} break off"
