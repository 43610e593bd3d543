"""The combat roll, resists, and what damage does to a ride."""

from collections.abc import Iterable

from rules.chaos.sheet import MOST_POINTS, Ride
from rules.dice.pool import D20, Dice
from rules.dice.roller import HOUSE, PRINTED, Modifier, Question, summed, verdict
from rules.numbers import Number, show
from rules.sheet.copying import replace
from rules.sheet.kinds import whole
from rules.table.play import Play
from rules.table.ruleset import HouseRule

MISSES_OUTRIGHT = 4
CALLED_SHOT = "called_shot"
ON_THE_ATTACKER = ("awkward", "offhand", "disoriented")
ON_THE_DODGE = ("heavy", "slow")

_PENALTIES = {
    name: HouseRule(name, -4, whole(-99, 99), f"the penalty for {name.replace('_', ' ')}")
    for name in (*ON_THE_ATTACKER, CALLED_SHOT, *ON_THE_DODGE)
}
PENALTY_RULES = tuple(_PENALTIES.values())
SITUATIONS = (
    dict.fromkeys(ON_THE_ATTACKER, "a penalty to attack")
    | dict.fromkeys(ON_THE_DODGE, "a penalty to the target's dodge")
    | {"no room": "the target cannot dodge", "knocked over": "a hit unseats the rider"}
)
_PERCENTILE = Dice(1, 100, scores=(*range(1, 100), 0))


def penalties(play: Play[Ride], names: Iterable[str]) -> list[Modifier]:
    """Typed with or without its minus sign, a penalty is a penalty."""
    return [
        Modifier(name.replace("_", " "), -abs(play.rule(_PENALTIES[name])))
        for name in dict.fromkeys(names)
    ]


def can_dodge(play: Play[Ride], target: Ride) -> bool:
    mobile = target.on_foot or (target.speed > 0 and target.in_control)
    return mobile and not target.wrecked and "no room" not in play.situation


def dodge_of(play: Play[Ride], target: Ride, *house_penalties: str) -> list[Modifier]:
    burdens = [*house_penalties, *(each for each in ON_THE_DODGE if each in play.situation)]
    return [Modifier("quality", target.quality), *penalties(play, burdens)]


def strikes(
    play: Play[Ride],
    bonus: Modifier,
    printed: list[Modifier],
    house: Iterable[str],
    dodge: list[Modifier] | None,
) -> bool:
    """With no `dodge`, only an outright miss fails."""
    ruled = penalties(play, [*house, *(each for each in ON_THE_ATTACKER if each in play.situation)])
    against = summed([*printed, *ruled]) + min(0, play.modifier.value)
    modifiers = [bonus, *printed, *ruled, play.modifier]
    for_it = summed(modifiers) - against

    def read(total: Number) -> Number | None:
        return None if total - for_it <= MISSES_OUTRIGHT else total if dodge is not None else 0

    def say(total: Number, attack: Number | None) -> str:
        if attack is None:
            return f"misses outright, with {show(total - for_it)} before bonuses"
        return "hits, as there is no dodge" if dodge is None else ""

    attack = play.roll.ask(
        Question("Attack", D20, modifiers, read, say, basis=HOUSE if ruled else PRINTED)
    )
    basis = HOUSE if dodge and len(dodge) > 1 else PRINTED
    if attack is None or (
        dodge is not None and play.roll.reach("Dodge", D20, attack, *dodge, basis=basis)
    ):
        play.roll.settle("Miss")
        return False
    play.roll.merge("hit")
    return True


def resists(play: Play[Ride], name: str, rating: int, *, hindered: bool) -> bool:
    target = rating - 20 * hindered

    def read(total: Number) -> bool:
        return total == 0 or (total <= target and total != 99)

    against = f"needs {show(target)} or less" + (f" ({rating} −20 hindered)" if hindered else "")
    return play.roll.ask(Question(f"Resist {name} loss", _PERCENTILE, (), read, verdict, against))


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
