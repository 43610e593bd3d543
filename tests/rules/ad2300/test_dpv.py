"""The figures in Steve C.'s article."""

from fractions import Fraction

import pytest

from rules.ad2300 import dpv


@pytest.mark.parametrize(
    ("speed", "occupant", "pedestrian", "vehicle"),
    [
        (30, "0", "0", "0.1"),
        (100, "0.1", "0.3", "0.5"),
        (113, "0.1", "0.3", "0.5"),
        (120, "0.1", "0.3", "0.6"),
        (200, "0.2", "0.6", "1"),
        (201, "0.2", "0.6", "2"),
        (300, "0.3", "0.9", "2"),
        (322, "0.3", "0.9", "2"),
        (500, "0.5", "2", "3"),
        (600, "0.6", "2", "3"),
        (1000, "1", "3", "5"),
    ],
)
def test_damage_by_speed(speed, occupant, pedestrian, vehicle):
    assert dpv.to_occupant(speed, belted=True) == Fraction(occupant)
    assert dpv.to_pedestrian(speed) == Fraction(pedestrian)
    assert dpv.to_vehicle(speed) == Fraction(vehicle)


def test_the_family_car_is_not_dented_by_a_pedestrian_and_belts_halve_the_harm():
    assert dpv.from_pedestrian(300) == Fraction("0.2")
    assert dpv.to_occupant(300, belted=False) == Fraction("0.6")


def test_a_vehicle_takes_a_quarter_of_what_its_pedestrian_does():
    assert dpv.to_pedestrian(400) == 2  # 1.2, raised
    assert dpv.from_pedestrian(400) == Fraction("0.3")
