"""The figures and the two worked examples in Steve C.'s article."""

from fractions import Fraction

import pytest

from rules.ad2300 import dpv
from rules.common.chase import Chase
from tests.game import Game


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


@pytest.mark.parametrize(
    ("speed", "wall", "taken"),
    [
        (120, "wall", "0.3: 1 cm"),
        (120, "reinforced wall", "0.3: 0 cm"),
        (300, "wall", "1: 4 cm"),
        (322, "wall", "1: 4 cm"),
        (322, "reinforced wall", "1: 2 cm"),
        (500, "wall", "1.5: 6 cm"),
        (600, "wall", "1.5: 6 cm"),
        (1000, "wall", "2.5: 10 cm"),
    ],
)
def test_what_a_wall_takes(speed, wall, taken):
    game = Game("2300ad", Car=f"speed={speed} armor=9 crew=0")
    game.do("ram", "d10:9", vehicle="Car", target=wall)
    assert f"DPV {taken}" in game.trail
    assert game["Car"].speed == 0


def test_mad_max_and_the_kafers():
    trooper = "kind=pedestrian skill=0 dex=12"
    game = Game("2300ad", Officer="kind=pedestrian skill=3 dex=12", One=trooper, Two=trooper)
    game.do("vehicle add", name="ATV", template="Explorer", stats="skill=6 dex=12 crew=Max")
    game.rule("overrun_rate", "1")
    everyone = {"vehicle": "ATV", "target": "Officer, One, Two"}

    assert not game.do("ram", "d10:3", **everyone).diff.changes
    assert not game.do("ram", "d10:5", situation="reverse", **everyone).diff.changes
    assert "needs 14" in game.trail

    game.do("ram", "d10:4 d10:4,2 d10:1,7", **everyone)
    assert "DPV 0.3" in game.trail
    assert game["One"].wounds == game["Two"].wounds == {"Self": "1 serious"}
    assert not game["Officer"].wounds

    game.press("Over-run", "d10:9 d10:1 d10:2")
    assert "DPV 30" in game.trail
    assert game["One"].wrecked and game["Two"].wrecked

    shot = {"target": "ATV", "damage": "2", "attack": 3, "situation": "close range, rear"}
    game.do("vehicle-hit", "d10:4,7,10 d6:2,2,2 d10:4", **shot)
    assert "Max, DPV 3" in game.trail
    assert game["ATV"].wounds == {"Max": "1 serious"}


def test_the_go_cart_race():
    game = Game("2300ad")
    game.do("vehicle add", name="Karey", template="Go-cart", stats="skill=1 dex=8")
    game.do("vehicle add", name="Benny", template="Go-cart", stats="dex=12")
    race = {"vehicle": "Karey", "pursuer": "Benny", "situation": "race"}

    def lead():
        return game.records(Chase)[0].gap

    game.do("escape", "d10:9,3", maneuver="double speed", distance="0", **race)
    assert (game["Karey"].speed, game["Benny"].speed, lead()) == (60, 60, 0)

    game.do("escape", "d10:10,1 d6:2,3", maneuver="difficult", **race)
    assert (game["Benny"].speed, lead()) == (30, 30)

    game.do("escape", "d10:5 d6:4,4 d10:2 d6:4,6", maneuver="difficult", **race)
    assert (game["Karey"].speed, game["Benny"].speed, lead()) == (30, 15, 45)

    game.do("speed", vehicle="Benny", to="30")
    game.do("skid", "d10:4 d6:6,6,6,1 d10:10,4", vehicle="Karey", maneuver="difficult", speed="60")
    assert "turns 450° over 2 m, then 180° over 30 m" in game.trail

    game.press("Hit something", "d10:8", target="wall", when="2:30")
    assert (game["Karey"].wounds, game["Karey"].damage, game["Karey"].speed) == ({}, "none", 0)

    game.do("skid", "d10:7", vehicle="Benny", maneuver="difficult")
    game.do("escape", **race)
    assert lead() == 15
