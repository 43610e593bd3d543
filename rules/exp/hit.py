"""`/vehicle-hit`, and the roll to hit that rams use too."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from rules.common.shot import Shot, read_shot, roll_damage
from rules.dice.pool import Dice
from rules.dice.roller import HOUSE, PRINTED, Modifier, Question, spelled, summed
from rules.exp import damage
from rules.exp.edition import WALKING_PACE, Edition, Gunner
from rules.exp.sheet import BASE_ARMOR, SYSTEMS, Machine, label
from rules.numbers import Number, nearest, show
from rules.refusal import Refusal
from rules.table.play import Play

D1000 = Dice(1, 1000)
ALWAYS_HITS = 990
SECOND_ATTACK = "second attack"

_AIMS = {f"aim {label(each).removesuffix(' system')}": each for each in SYSTEMS}
_AIMS |= {f"aim {label(each)}": each for each in SYSTEMS}
SITUATIONS = {
    "built-in": "a vehicle weapon: speed matters far less",
    "melee": f"not over {WALKING_PACE} h/u",
    "thrown": f"not over {WALKING_PACE} h/u",
    "area": "reaches everyone aboard on a Cargo hit",
} | dict.fromkeys(_AIMS, "needs combat_skill")


def to_hit(
    edition: Edition, play: Play[Machine], gunner: Gunner, target: Machine, occupant: str = ""
) -> bool:
    to_roll, to_armor = edition.adjustments(gunner, target, play.situation)
    base = BASE_ARMOR if occupant else target.armor
    armor, penalties = base + summed(to_armor), (*to_roll, play.modifier)
    modifiers = (Modifier("attack", gunner.attack), *penalties)
    bonus, cap = summed(modifiers), gunner.max_roll
    ceiling = None if cap is None else cap + summed(penalties)

    def read(total: Number) -> bool:
        return total - bonus >= ALWAYS_HITS or (
            total > armor and (ceiling is None or ceiling > armor)
        )

    def say(total: Number, hit: bool) -> str:
        if total - bonus >= ALWAYS_HITS:
            return f"hits on a natural {ALWAYS_HITS}+; any critical multiplier is the GM's call"
        capped = ceiling is not None and total > ceiling
        held = f"max_roll {cap} holds it to {show(ceiling or 0)}: " if capped else ""
        return held + ("hits" if hit else "misses")

    working = f" ({base}{spelled(to_armor)})" if armor != base else ""
    title, basis = f"To hit {occupant or target.name}", HOUSE if occupant else PRINTED
    against = f"must beat {show(armor)}{working}"
    return play.roll.ask(Question(title, D1000, modifiers, read, say, against, basis))


def vehicle_hit(edition: Edition, play: Play[Machine]) -> str:
    shot = read_shot(play)
    target, gunner = shot.target, Gunner.aboard(shot.attacker, shot.bonus(play))
    _check_weapon(edition, gunner, target, play.situation)
    aim = _aim(edition, play, gunner, target)
    occupant = _chosen_occupant(play, shot, gunner)
    if shot.rolls_to_hit and not to_hit(edition, play, gunner, target):
        play.roll.settle("Miss")
        if "area" in play.situation and "built-in" not in play.situation and gunner.speed:
            play.roll.note("It lands", f"{show(gunner.speed)} hexes behind the thrower")
        return shot.headline("misses")
    if occupant:
        return _attack_occupant(edition, play, shot, occupant, rolled=shot.rolls_to_hit)
    if target.on_foot:
        return _attack_occupant(
            edition, play, shot, next(iter(target.aboard), "Self"), rolled=False
        )

    amount = roll_damage(shot.damage, play.roll)
    play.roll.merge(amount)
    cabin, blows = _cabin(play, shot, amount), damage.weapon_blows(play, target, amount, aim)
    hits = damage.take_blows(edition, play, target, blows, cabin)
    if any(hit.system == "cargo" for hit in hits):
        _reach_cabin(play, play.get(target.id), cabin)
    return f"{shot.headline('hits')}: {damage.in_words(play.get(target.id), hits)}"


def referees_pick(edition: Edition, play: Play[Machine]) -> str:
    play.require_gm("pick the system")
    (extent, *still_to_place), cabin = play.option("extents"), play.option("cabin")
    hit = damage.Hit(play.option("system"), extent)
    machine = damage.apply(edition, play, play.vehicle("target"), hit)
    if cabin and hit.system == "cargo":
        _reach_cabin(play, machine, cabin)
        cabin = None
    damage.offer_pick(play, machine, still_to_place, cabin)
    return f"{machine.name}: {damage.in_words(machine, [hit])}"


def second_attack(edition: Edition, play: Play[Machine]) -> str:
    shot = read_shot(play)
    aboard = shot.target.aboard
    if not aboard:
        raise Refusal(f"Nobody is aboard {shot.target.name} now.")
    place = play.roll.total("Which occupant", Dice(1, len(aboard))) if len(aboard) > 1 else 1
    return _attack_occupant(edition, play, shot, aboard[place - 1], rolled=True)


def _check_weapon(
    edition: Edition, gunner: Gunner, target: Machine, weapon: Collection[str]
) -> None:
    fastest = max(gunner.speed, target.speed)
    if fastest <= WALKING_PACE or "area" in weapon:
        return
    if "melee" in weapon or ("thrown" in weapon and not edition.can_throw(gunner)):
        raise Refusal(
            f"A {'melee' if 'melee' in weapon else 'thrown'} weapon is of no use when either side "
            f"goes over {WALKING_PACE} h/u, and here one goes {show(fastest)}. "
            "Use a powered or area weapon, or slow down."
        )


def _aim(
    edition: Edition, play: Play[Machine], gunner: Gunner, target: Machine
) -> Callable[[int], int]:
    system = _AIMS.get(play.one_of(_AIMS))
    if system is None:
        return int
    if not gunner.combat_skill:
        raise Refusal("Aiming at a system needs an attacker with combat_skill 1 or more.")
    if system not in target.systems:
        raise Refusal(f"{target.name} has no {label(system)}. Aim at another system.")
    return partial(edition.aimed, system=system, gunner=gunner)


def _chosen_occupant(play: Play[Machine], shot: Shot[Machine], gunner: Gunner) -> str:
    if not play.given("occupant"):
        return ""
    if shot.rolls_to_hit and not gunner.combat_skill:
        raise Refusal("Aiming at an occupant needs an attacker with combat_skill 1 or more.")
    return shot.target.member(play.option("occupant"))


def _attack_occupant(
    edition: Edition, play: Play[Machine], shot: Shot[Machine], member: str, *, rolled: bool
) -> str:
    target, gunner = shot.target, Gunner.aboard(shot.attacker, shot.bonus(play))
    who = target.who(member)
    if rolled and not to_hit(edition, play, gunner, target, who):
        play.roll.settle("Miss")
        return f"{shot.shooter} misses {who}"
    play.roll.settle("Wounded")
    amount = nearest(roll_damage(shot.damage, play.roll))
    hurt(play, target, member, amount)
    return f"{shot.shooter} hits {who} for {amount}"


def hurt(play: Play[Machine], machine: Machine, member: str, amount: Number) -> Machine:
    return play.put(machine.wounded(member, "damage", amount)) if amount else machine


def _cabin(play: Play[Machine], shot: Shot[Machine], amount: Number) -> dict[str, Any]:
    """What a Cargo hit would do to those aboard, in a form that a button can carry."""
    if "area" in play.situation:
        return {"blast": nearest(amount)}
    return {
        "damage": shot.damage,
        "attack": shot.bonus(play),
        "situation": "built-in" if "built-in" in play.situation else "",
    } | ({"attacker": [shot.attacker.id]} if shot.attacker else {})


def _reach_cabin(play: Play[Machine], target: Machine, cabin: dict[str, Any]) -> None:
    if not target.aboard:
        return
    if "blast" in cabin:
        play.roll.note("Area weapon in the cabin", f"{cabin['blast']} damage to everyone aboard")
        for member in target.aboard:
            target = hurt(play, target, member, cabin["blast"])
        return
    (owner,) = cabin.get("attacker", [target.id])
    if owner in play.after.vehicles:
        options = {"target": [target.id], **cabin}
        play.offer("Attack an occupant", SECOND_ATTACK, play.get(owner), options)
