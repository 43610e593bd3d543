"""What happens to a person: damage adds up, and a collision may trap them."""

from rules.exp.sheet import Machine
from rules.numbers import Number
from rules.sheet.vehicle import SELF
from rules.table.play import Play

DAMAGE, TRAPPED = "damage", "trapped"  # as a sheet's tally of wounds has them


def hurt(play: Play[Machine], machine: Machine, member: str, amount: Number) -> Machine:
    return play.put(machine.wounded(member, DAMAGE, amount)) if amount else machine


def the_walker(person: Machine) -> str:
    """The member who takes a blow meant for someone on foot."""
    return next(iter(person.aboard), SELF)
