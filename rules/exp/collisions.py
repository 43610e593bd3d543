"""What a collision does, by its speed."""

from fractions import Fraction
from typing import NamedTuple

from rules.dice.lookup import Lookup
from rules.dice.pool import D100, Dice
from rules.dice.roller import Question
from rules.exp.sheet import Machine
from rules.exp.wounds import TRAPPED, hurt
from rules.numbers import Number, exact, nearest
from rules.table.play import Play

MOST_MASS_RATIO = 4


class Impact(NamedTuple):
    rolls: int  # of location and extent
    to_people: Dice


IMPACTS = Lookup(
    "Collision",
    (0, 5, Impact(0, Dice(1, 8))),
    (6, 10, Impact(0, Dice(1, 10))),
    (11, 15, Impact(1, Dice(2, 10))),
    (16, 20, Impact(1, Dice(3, 10))),
    (21, 25, Impact(2, Dice(4, 10))),
    (26, 30, Impact(3, Dice(5, 10))),
    (31, 40, Impact(3, Dice(6, 10))),
    (41, 50, Impact(4, Dice(7, 10))),
    (51, 60, Impact(5, Dice(8, 12))),
    (61, 70, Impact(6, Dice(9, 12))),
    (71, 100, Impact(7, Dice(10, 12))),
    (101, 150, Impact(8, Dice(11, 12))),
    (151, 200, Impact(9, Dice(12, 20))),
    (201, 250, Impact(10, Dice(13, 20))),
    (251, 300, Impact(11, Dice(14, 20))),
    (301, 355, Impact(12, Dice(15, 20))),
    (356, 356, Impact(13, Dice(16, 30))),
)


def mass_scale(own: Machine, other: Machine) -> Number:
    """What a collision with `other` is multiplied by for `own`."""
    light, heavy = sorted((own.mass, other.mass))
    ratio = min(MOST_MASS_RATIO, nearest(Fraction(heavy, light)))
    return ratio if own.mass < other.mass else exact(Fraction(1, ratio))


def throw_about(play: Play[Machine], machine: Machine, speed: Number, scale: Number = 1) -> None:
    """Each occupant's damage, and whether it traps them."""
    machine = play.get(machine.id)
    with play.roll.aside():
        for member in machine.aboard:
            taken = _damage_to(play, machine.who(member), speed, scale)
            machine = hurt(play, machine, member, taken)
            if _is_trapped(play, taken):
                machine = play.put(machine.wounded(member, TRAPPED))


def knock_down(play: Play[Machine], machine: Machine, member: str, speed: Number) -> int:
    taken = _damage_to(play, machine.who(member), speed, 1)
    hurt(play, machine, member, taken)
    return taken


def _damage_to(play: Play[Machine], who: str, speed: Number, scale: Number) -> int:
    def say(_total: Number, taken: int) -> str:
        return f"{taken} damage" + ("" if scale == 1 else " for mass")

    dice = IMPACTS[speed].to_people
    return play.roll.ask(Question(who, dice, (), lambda total: int(total * scale), say))


def _is_trapped(play: Play[Machine], taken: int) -> bool:
    def say(_total: Number, trapped: bool) -> str:
        return "trapped" if trapped else "free"

    against = f"trapped on {taken} or less"
    return play.roll.ask(Question("Getting out", D100, (), lambda n: n <= taken, say, against))
