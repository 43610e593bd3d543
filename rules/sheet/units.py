"""Quantities that may be typed in a named unit."""

from fractions import Fraction

from rules.numbers import Number, show
from rules.sheet.kinds import Amount

_MILE_IN_KM = Fraction("1.609344")

_IN_METRES: dict[str, Number] = {
    **dict.fromkeys(("metre", "metres", "meter", "meters"), 1),
    **dict.fromkeys(("mi", "mile", "miles"), _MILE_IN_KM * 1000),
    **{"km": 1000, "ft": Fraction("0.3048"), "yd": Fraction("0.9144")},
}
DISTANCE = Amount(0, 10**9, "m", _IN_METRES)
MASS = Amount(
    1,
    10**9,
    "kg",
    {"kgs": 1}
    | dict.fromkeys(("t", "tonne", "tonnes"), 1000)
    | dict.fromkeys(("lb", "lbs"), Fraction("0.45359237")),
)


def speed_in(unit: str, per_kmh: Number | None, *spellings: str, fastest: int = 100_000) -> Amount:
    """A game's own unit of speed. `per_kmh` is None where a turn has no fixed length."""
    conversions: dict[str, Number] = dict.fromkeys(spellings, 1)
    if per_kmh is not None:
        conversions |= dict.fromkeys(("km/h", "kmh", "kph", "km/hr"), per_kmh)
        conversions |= {"mph": per_kmh * _MILE_IN_KM, "m/s": per_kmh * Fraction(18, 5)}
    return Amount(0, fastest, unit, conversions)


def metres(distance: Number) -> str:
    if not -10_000 < distance < 10_000:
        return f"{show(Fraction(distance, 1000))} km"
    return f"{show(distance)} m"
