import pytest

from rules.common.verdicts import MISS
from tests.game import Game
from tests.rules.hero.duel import (
    to_hit,
)


@pytest.mark.parametrize(
    ("angle", "hits", "misses", "dice", "target_body", "own_body"),
    [
        ("rear", 9, 10, "d6:3,3,3,3,3,3,3,3", 13, 16),
        ("head-on", 7, 8, "d6:3,3,3,3,3,3,3,3,3,3,1", 11, 15),
        ("t-bone", 8, 9, "d6:3,3,3,3,3,3,3,3,3,3", 11, 15),
        ("sideswipe", 9, 10, "d6:3,3,3,3,6", 15, 18),
    ],
)
def test_move_through_and_move_by(angle, hits, misses, dice, target_body, own_body):
    game = Game("hero", A="str=25 speed=30 body=20", B="speed=10 body=20 pd=1")
    ram = {"vehicle": "A", "target": "B", "angle": angle}
    assert game.do("ram", to_hit(misses), **ram).verdict == MISS and not game.last.diff.changes
    game.do("ram", f"{to_hit(hits)}; BODY {dice}; target's table d6:5; rammer's table d6:4", **ram)
    assert (game["B"].body, game["B"].dex) == (target_body, 5)
    assert (game["A"].body, game["A"].strength) == (own_body, 15)


def test_a_wall_needs_no_roll_and_gives_it_all_back():
    game = Game("hero", A="str=10 speed=12")
    game.do("ram", "BODY d6:6,6,2,1; damage table d6:5", vehicle="A", target="wall")
    assert (game["A"].body, game["A"].speed) == (5, 0)


def test_a_move_by_is_a_die_for_each_ten_str_and_ten_metres_and_a_third_comes_back():
    game = Game("hero", A="str=20 speed=10", B="pd=99")
    script = f"{to_hit(9)}; BODY d6:6,6,6; rammer's table d6:5"
    game.do("ram", script, vehicle="A", target="B", angle="sideswipe")
    assert game["A"].body == 8 and "6 ÷ 3 = 2" in game.trail
