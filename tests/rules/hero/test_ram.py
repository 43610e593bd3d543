import pytest

from tests.game import Game, faces


@pytest.mark.parametrize(
    ("angle", "number", "dice", "share"),
    [("rear", 9, 8, 4), ("head-on", 7, 11, 5), ("t-bone", 8, 10, 5), ("sideswipe", 9, 5, 1)],
)
def test_move_through_and_move_by(angle, number, dice, share):
    game = Game("hero", A="str=27 speed=30 body=20", B="speed=10 body=20 pd=1")
    ram = {"vehicle": "A", "target": "B", "angle": angle}
    assert not game.do("ram", faces(number + 1, 3), **ram).diff.changes
    game.do("ram", f"{faces(number, 3)} {faces(3 * dice, dice)} d6:5,4", **ram)
    assert (game["B"].body, game["B"].dex) == (20 - dice + 1, 5)
    assert (game["A"].body, game["A"].strength) == (20 - share, 17)


def test_a_wall_needs_no_roll_and_gives_it_all_back():
    game = Game("hero", A="str=10 speed=12")
    game.do("ram", "d6:6,6,2,1 d6:5", vehicle="A", target="wall")
    assert (game["A"].body, game["A"].speed) == (5, 0)
