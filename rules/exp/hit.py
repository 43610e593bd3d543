"""`/vehicle-hit`, and the roll to hit that rams use too."""

from collections.abc import Callable, Collection
from functools import partial

from rules.common.shot import Shot, read_shot, roll_damage
from rules.common.verdicts import MISS, WOUNDED
from rules.dice.pool import Dice
from rules.dice.roller import HOUSE, PRINTED, Modifier, Question, spelled, summed
from rules.exp import damage
from rules.exp.cabin import Cabin, reach_cabin, threat_to_cabin
from rules.exp.edition import WALKING_PACE, Edition, Gunner
from rules.exp.extents import Extent
from rules.exp.sheet import BASE_ARMOR, CARGO, SYSTEMS, Machine, label
from rules.exp.situations import (
    AREA,
    BUILT_IN,
    MELEE,
    THROWN,
)
from rules.exp.wounds import hurt, the_walker
from rules.numbers import Number, nearest, show
from rules.refusal import Refusal
from rules.table.play import Play

D1000 = Dice(1, 1000)
ALWAYS_HITS = 990


_AIMS = {f"aim {label(each).removesuffix(' system')}": each for each in SYSTEMS}
_AIMS |= {f"aim {label(each)}": each for each in SYSTEMS}
SITUATIONS = {
    BUILT_IN: "a vehicle weapon: speed matters far less",
    MELEE: f"not over {WALKING_PACE} h/u",
    THROWN: f"not over {WALKING_PACE} h/u",
    AREA: "reaches everyone aboard on a Cargo hit",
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
        play.roll.settle(MISS)
        if AREA in play.situation and BUILT_IN not in play.situation and gunner.speed:
            play.roll.note("It lands", f"{show(gunner.speed)} hexes behind the thrower")
        return shot.headline("misses")
    if occupant:
        return _attack_occupant(edition, play, shot, occupant, rolled=shot.rolls_to_hit)
    if target.on_foot:
        return _attack_occupant(edition, play, shot, the_walker(target), rolled=False)

    amount = roll_damage(shot.damage, play.roll)
    play.roll.merge(amount)
    cabin = threat_to_cabin(play, shot, amount)
    blows = damage.weapon_blows(play, target, amount, aim)
    hits = damage.take_blows(edition, play, target, blows, cabin)
    if any(hit.system == CARGO for hit in hits):
        reach_cabin(play, play.get(target.id), cabin)
    return f"{shot.headline('hits')}: {damage.in_words(play.get(target.id), hits)}"


def referees_pick(edition: Edition, play: Play[Machine]) -> str:
    extent, *still_to_place = map(Extent, play.option("extents"))
    cabin: Cabin | None = play.option("cabin")
    hit = damage.Hit(play.option("system"), extent)
    machine = damage.apply(edition, play, play.vehicle("target"), hit)
    if cabin and hit.system == CARGO:
        reach_cabin(play, machine, cabin)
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
    if fastest <= WALKING_PACE or AREA in weapon:
        return
    if MELEE in weapon or (THROWN in weapon and not edition.can_throw(gunner)):
        raise Refusal(
            f"A {MELEE if MELEE in weapon else THROWN} weapon is of no use when either side "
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
        play.roll.settle(MISS)
        return f"{shot.shooter} misses {who}"
    play.roll.settle(WOUNDED)
    amount = nearest(roll_damage(shot.damage, play.roll))
    hurt(play, target, member, amount)
    return f"{shot.shooter} hits {who} for {amount}"
