import pytest

from rules.chaos.hit import WOUNDED_AND_LOSES_CONTROL
from tests.rules.chaos.pair import pair


@pytest.mark.parametrize(
    ("rating", "face", "situation", "kept"),
    [(50, 50, "", True), (50, 51, "", False), (0, 100, "", True), (100, 99, "", False)]
    + [(50, 30, "disoriented", True), (50, 31, "target awkward", False)],
)
def test_a_wounded_driver_resists_or_loses_control(rating, face, situation, kept):
    game = pair(target=f"concentration={rating} crew=Max, Ann")
    script = f"concentration d100:{face}"
    game.do("vehicle-hit", script, target="T", damage="3", occupant="max", situation=situation)
    assert (game["T"].in_control, game["T"].wounds) == (kept, {"Max": "3 damage"})


def test_01_is_not_an_automatic_pass():
    game = pair(target="concentration=0")
    shot = game.do(
        "vehicle-hit", "concentration d100:1", target="T", damage="3", situation="driver"
    )
    assert shot.verdict == WOUNDED_AND_LOSES_CONTROL


def test_a_resist_is_marked_as_a_house_ruling():
    game = pair(target="speed=9")
    game.do("vehicle-hit", "concentration d100:1", target="T", damage="3", situation="driver")
    assert [step["basis"] for step in game.last.steps if "d100" in step["working"]] == ["house"]
