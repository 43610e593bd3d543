"""How a game describes its card: each button, and the request that it makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.declarations.command import Command
from rules.declarations.fight import ESCAPE, HIT, RAM, SKID
from rules.sheet.vehicle import Vehicle


@dataclass(frozen=True)
class Picks:
    """What a card's menus are set to."""

    vehicle: Vehicle
    target: Vehicle | str | None  # or an obstacle
    gunner: Vehicle  # who fires the weapon: the vehicle, or a character at its wheel
    weapon: str
    maneuver: str
    is_chased: bool

    @property
    def opponent(self) -> list[int] | None:
        return [self.target.id] if isinstance(self.target, Vehicle) else None


Options = Mapping[str, Any] | None


@dataclass(frozen=True)
class Tap:
    """`options` are as typed, or None where the picks give it nothing to do.

    It is shown only if the rules accept that request, so it checks nothing itself.
    """

    label: str
    command: Command
    options: Callable[[Picks], Options]
    ends_turn: bool = True
    takes_maneuver: bool = False  # so the menu lists those of its command


def _shoot(picks: Picks) -> Options:
    if not (picks.weapon and picks.opponent):
        return None
    return {"attacker": [picks.gunner.id], "target": picks.opponent, "damage": picks.weapon}


def _ram(picks: Picks) -> Options:
    target = picks.opponent or picks.target
    return {"vehicle": [picks.vehicle.id], "target": target} if target else None


def _drive(picks: Picks) -> Options:
    return {"vehicle": [picks.vehicle.id]} | (
        {"maneuver": picks.maneuver} if picks.maneuver else {}
    )


def _flee(picks: Picks) -> Options:
    """From whoever is chasing it, or else from the target. A manoeuvre is its stunt."""
    if not (picks.is_chased or picks.opponent):
        return None
    return {**(_drive(picks) or {}), **({} if picks.is_chased else {"pursuer": picks.opponent})}


SHOOT_TAP = Tap("Shoot", HIT, _shoot)
RAM_TAP = Tap("Ram", RAM, _ram)
DRIVE_TAP = Tap("Drive", SKID, _drive, takes_maneuver=True)
FLEE_TAP = Tap("Flee", ESCAPE, _flee)
IN_EVERY_GAME = (SHOOT_TAP, RAM_TAP, DRIVE_TAP, FLEE_TAP)
