"""The combat roll, and resists."""

from collections.abc import Iterable

from rules.chaos.sheet import Ride
from rules.dice.pool import D20, Dice
from rules.dice.roller import HOUSE, PRINTED, Modifier, Question, summed, verdict
from rules.numbers import Number, show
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
