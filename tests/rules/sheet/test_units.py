from fractions import Fraction

import pytest

from rules.refusal import Refusal
from rules.sheet.units import DISTANCE, MASS, metres, speed_in

SPEED = speed_in("m/turn", 2, "m")


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        (DISTANCE, "0", 0),
        (DISTANCE, "2.5 metres", Fraction("2.5")),
        (DISTANCE, "2 km", 2000),
        (DISTANCE, "10 miles", 16_093),
        (DISTANCE, "1000 ft", 305),
        (DISTANCE, "1000 yd", 914),
        (DISTANCE, "1000000 km", 1_000_000_000),
        (MASS, "1 kgs", 1),
        (MASS, "3 tonnes", 3000),
        (MASS, "1000 lb", 454),
        (MASS, "1000000 t", 1_000_000_000),
        (SPEED, "30 m", 30),
        (SPEED, "60 km/h", 120),
        (SPEED, "100 mph", 322),
        (SPEED, "10 m/s", 72),
        (SPEED, "100000", 100_000),
    ],
)
def test_named_units_are_converted(kind, typed, value):
    assert kind.parse(typed) == value


@pytest.mark.parametrize(
    ("kind", "typed"),
    [(DISTANCE, "1000000001"), (MASS, "0.5"), (MASS, "1000000001"), (SPEED, "100001")],
)
def test_a_quantity_past_its_limit_is_refused(kind, typed):
    with pytest.raises(Refusal, match="out of range"):
        kind.parse(typed)


def test_a_turn_of_no_fixed_length_has_no_speed_in_km_an_hour():
    with pytest.raises(Refusal, match="can't read"):
        speed_in("hexes", None).parse("60 km/h")


@pytest.mark.parametrize(
    ("distance", "text"),
    [(9999, "9999 m"), (10_000, "10 km"), (-9999, "−9999 m"), (-10_000, "−10 km")],
)
def test_distances_are_shown_in_km_from_ten_up(distance, text):
    assert metres(distance) == text
