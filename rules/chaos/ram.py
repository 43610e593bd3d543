"""`/ram`: rams and fishtails, and a mount's charge and trample."""

from typing import NamedTuple

from rules.chaos import combat
from rules.chaos.combat import dodge_of, strikes
from rules.chaos.damage import GENERAL_DAMAGE, KNOCKING_OVER, dent, knock_over, wound
from rules.chaos.sheet import Ride
from rules.chaos.skid import CIRCUMSTANCE_HELP, circumstances, driving_roll, leak
from rules.common.collision import Angle, Ram, come_to_rest, read_ram
from rules.common.verdicts import NO_HARM, WOUNDED
from rules.dice.roller import HOUSE, Modifier
from rules.dice.verdict import Verdict
from rules.refusal import Refusal
from rules.sheet.vehicle import SELF
from rules.table.play import Play
from rules.words import listed

FISHTAIL, TRAMPLE = "fishtail", "trample"
SITUATIONS = {
    FISHTAIL: "a sideswipe with the tail",
    TRAMPLE: "a mount: 4 + strength_bonus",
    **CIRCUMSTANCE_HELP,
    **combat.SITUATIONS,
    **KNOCKING_OVER,
}
TRAMPLE_DAMAGE = 4
RAMMED = Modifier("rammed", -2)

_USUAL_ANGLE = {FISHTAIL: Angle.SIDESWIPE, TRAMPLE: Angle.T_BONE}
_HARM_DONE = {NO_HARM: "no harm", WOUNDED: "wounded", GENERAL_DAMAGE: "general damage"}


class Blow(NamedTuple):
    """What a collision does to one of those in it."""

    harm: Verdict
    rider_down: bool = False

    def __str__(self) -> str:
        return _HARM_DONE[self.harm] + (", rider down" if self.rider_down else "")

    def verdict(self, *, loses_control: bool = False) -> Verdict:
        words, details = self.harm.words, []
        if self.rider_down:
            words += ", rider down"
            details.append("rider down")
        if loses_control:
            words += ", and loses control"
            details.append("loses control")
        return Verdict(self.harm.key, words, tuple(details))


def ram(play: Play[Ride]) -> str:
    manner = play.one_of((FISHTAIL, TRAMPLE))
    trampling = manner == TRAMPLE
    attempt = read_ram(play, angle=_USUAL_ANGLE.get(manner, Angle.REAR), from_standstill=trampling)
    _check_rammer(attempt, trampling=trampling)
    rammer, target = attempt.rammer, attempt.victim
    if target and not strikes(play, Modifier("quality", rammer.quality), dodge_of(play, target)):
        headline = f"{rammer.name} misses {target.name}"
    elif target and trampling:
        return _trample(play, rammer, target)
    else:
        headline = collide(play, attempt)
    leak(play, rammer)
    return headline


def _check_rammer(attempt: Ram[Ride], *, trampling: bool) -> None:
    rammer = attempt.rammer
    if not rammer.in_control:
        raise Refusal(f"{rammer.name} is out of control. Retake it with /skid first.")
    if rammer.is_mount and not rammer.mounted:
        raise Refusal(
            f"{rammer.name} has no rider. A GM remounts with /vehicle set stats:mounted=yes."
        )
    if trampling and not (rammer.is_mount and attempt.victim):
        raise Refusal("Only a mount can trample, and not an obstacle. Leave trample out.")


def _trample(play: Play[Ride], mount: Ride, target: Ride) -> str:
    blow = _take(play, target, max(0, TRAMPLE_DAMAGE + mount.strength_bonus))
    play.roll.settle(blow.verdict())
    return f"{mount.name} tramples {target.name}: {blow}"


def collide(play: Play[Ride], ram: Ram[Ride]) -> str:
    rammer, target = ram.rammer, ram.victim
    if target is None:
        blow = _take(play, rammer, None)
        play.roll.settle(blow.verdict())
        come_to_rest(play, ram)
        return f"{rammer.name} hits {ram.target_name}: {blow}"
    blow = _take(play, target, rammer.ram_damage)
    if ram.vehicle:
        dent(play, rammer, target.ram_damage)
    rammer_spins = _spins(play, rammer, *circumstances(play.situation))
    target_spins = ram.vehicle is not None and _spins(play, target, RAMMED)
    play.roll.settle(blow.verdict(loses_control=target_spins))
    come_to_rest(play, ram)
    verb = "charges" if rammer.is_mount else "fishtails" if FISHTAIL in play.situation else "rams"
    lost = [ride.name for ride, spins in ((rammer, rammer_spins), (target, target_spins)) if spins]
    spun = f"; {listed(lost)} out of control" if lost else ""
    return f"{rammer.name} {verb} {target.name}: {blow}{spun}"


def _take(play: Play[Ride], target: Ride, damage: int | None) -> Blow:
    if not target.on_foot:
        # Armour that only wears is not worth a headline in a collision.
        dented = dent(play, target, damage) == GENERAL_DAMAGE
        return Blow(GENERAL_DAMAGE if dented else NO_HARM, knock_over(play, target))
    if damage is None:
        play.roll.note("No ram_damage is set", "1 damage", HOUSE)
        damage = 1
    wound(play, target, next(iter(target.aboard), SELF), damage)
    return Blow(WOUNDED if damage else NO_HARM)


def _spins(play: Play[Ride], ride: Ride, *modifiers: Modifier) -> bool:
    """The driving roll after a hit, for a driver who has control to lose."""
    ride = play.get(ride.id)
    return ride.in_control and ride.has_driver and not driving_roll(play, ride, *modifiers)
