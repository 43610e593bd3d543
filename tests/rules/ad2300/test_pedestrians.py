import pytest

from rules.common.verdicts import MISS
from tests.game import Game


def drive_at(game, script, situation="", target="pedestrian"):
    return game.do("ram", script, vehicle="Car", target=target, situation=situation)


@pytest.mark.parametrize(
    ("situation", "misses", "hits", "key"),
    [
        ("", "to hit d10:9", "to hit d10:10", "unhurt"),
        ("immobile", "to hit d10:5", "to hit d10:6", "unhurt"),
        ("prone", "to hit d10:5", "to hit d10:6; wound d10:5", "light"),
        ("prone, immobile", "to hit d10:1", "to hit d10:2; wound d10:5", "light"),
        ("prone, sleeping", "to hit d10:4", "to hit d10:5; wound d10:5", "light"),
        ("prone, reverse", "to hit d10:9", "to hit d10:10; wound d10:5", "light"),
    ],
)
def test_the_difficulty_of_hitting_a_person(situation, misses, hits, key):
    game = Game("2300ad", Car="speed=30 cruise=30")
    assert drive_at(game, misses, situation).verdict == MISS
    assert drive_at(game, hits, situation).verdict.key == key
    assert len(game.scene.vehicles) == 1


@pytest.mark.parametrize(("how_bad", "key"), [(3, "serious"), (4, "light")])
def test_soft_ground_halves_an_over_run_of_a_tenth_for_each_100_kg(how_bad, key):
    game = Game("2300ad", Car="speed=30 mass=600")
    script = f"to hit d10:9; place d10:3; how bad d10:{how_bad}"
    assert drive_at(game, script, "prone, soft ground").verdict.key == key
