import pytest

from rules.hero.dogfight import attacks
from tests.game import Game
from tests.rules.hero.duel import (
    PAIR,
    duel,
    piloting,
    to_hit,
)


def test_a_pass_beats_an_18_with_the_higher_margin_by_one():
    game = duel()
    game.set("B", "piloting=30")
    game.rule("dogfight_bands", "2, 5")
    assert game.do("dogfight", piloting(12, 18), **PAIR).verdict == attacks("A", "head on")


@pytest.mark.parametrize(
    ("attack", "total", "result"),
    [
        (3, 11, "passes"),
        (3, 12, "fails"),
        (99, 18, "fails, as 18 must"),
        (-99, 3, "passes, as 3 must"),
    ],
)
def test_the_trail_says_when_a_3_or_an_18_decides(attack, total, result):
    shot = Game("hero", T="").do(
        "vehicle-hit", to_hit(total), target="T", damage="0", attack=attack
    )
    assert shot.steps[0]["result"] == result
