import pytest

from tests.game import Game


def test_sixty_km_an_hour_is_sixty_metres_a_turn():
    assert Game("chaos", A='speed="60 km/h"')["A"].speed == 60


@pytest.mark.parametrize(
    ("stats", "condition"),
    [
        ("kind=mount", []),
        ("kind=mount mounted=no", ["rider down"]),
        ("flat_tires=1 broken_wings=1 general_damage=1", ["1 flat", "broken wing", "damage 1"]),
        ("leaking=yes fuel_turns=1", ["leaking (1 turn left)"]),
        ("leaking=yes fuel_turns=0", ["out of fuel"]),
    ],
)
def test_its_condition(stats, condition):
    assert Game("chaos", A=stats)["A"].condition() == condition


def test_the_driving_gauge_counts_damage():
    assert ("Driving", "5 of 7") in Game("chaos", A="skill=7 flat_tires=1")["A"].gauges()


@pytest.mark.parametrize(("wings", "wrecked"), [(1, False), (2, True)])
def test_a_new_body_does_not_raise_a_wreck_without_wings(wings, wrecked):
    game = Game("chaos", A=f"kind=air wrecked=yes general_damage=3 broken_wings={wings}")
    game.do("vehicle repair", vehicle="A", system="body")
    assert (game["A"].general_damage, game["A"].wrecked) == (0, wrecked)


def test_new_wings_raise_a_wreck_that_lacked_them():
    game = Game("chaos", A="kind=air wrecked=yes broken_wings=2")
    game.do("vehicle repair", vehicle="A", system="wings")
    assert (game["A"].broken_wings, game["A"].wrecked) == (0, False)
