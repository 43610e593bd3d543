"""How hard a collision hits, as a Damage Point Value. Speeds are metres an action."""

import math
from fractions import Fraction

from rules.numbers import Number, exact

FIRE = Fraction("0.5")
SHRAPNEL = Fraction("0.4")


def rounded(dpv: Number) -> Number:
    """Cut to a tenth, but above 1.0 raised to a whole number."""
    return math.ceil(dpv) if dpv > 1 else exact(Fraction(math.floor(dpv * 10), 10))


def to_occupant(speed: Number, *, belted: bool) -> Number:
    return rounded(Fraction(speed * (1 if belted else 2), 1000))


def to_pedestrian(speed: Number) -> Number:
    return rounded(Fraction(speed * 3, 1000))


def from_pedestrian(speed: Number) -> Number:
    return rounded(Fraction(speed * 3, 4000))


def to_vehicle(speed: Number) -> Number:
    return rounded(Fraction(speed * 5, 1000))


def over_run(mass: Number, rate: Number) -> Number:
    return rounded(Fraction(rate * mass, 100))
