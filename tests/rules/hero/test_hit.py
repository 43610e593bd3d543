import pytest

from rules.hero.ranges import range_penalty
from tests.game import Game, faces


def needs(game, command, number, **options):
    """Asserts that `number` hits and one more misses."""
    request = game.request(command, dice=faces(number + 1, 3)[3:], **options)
    assert "misses" in game.apply(request, lambda _: 1).headline
    request = game.request(command, dice=faces(number, 3)[3:], **options)
    return "misses" not in game.apply(request, lambda _: 1).headline


@pytest.mark.parametrize(
    ("attacker", "target", "options", "number"),
    [
        ("ocv=5", "dcv=7", {}, 9),
        ("ocv=5 trained=no", "dcv=7", {}, 7),
        ("ocv=5 speed=31", "dcv=7", {}, 4),
        ("ocv=5 speed=31", "dcv=7", {"attack": 6}, 10),
        ("ocv=5", "dcv=7 trained=no", {}, 12),
        ("ocv=5", "dcv=7 speed=31", {}, 12),
        ("ocv=5", "dcv=7 speed=31 trained=no", {}, 12),
        ("ocv=5", "dcv=7 speed=31 velocity_dcv=9", {}, 7),
        ("ocv=5", "dcv=7 speed=30 velocity_dcv=9", {}, 9),
        ("ocv=5", "dcv=7 size=4", {"modifier": 1}, 12),
        ("ocv=5", "dcv=7", {"distance": "9"}, 7),
        ("ocv=99", "", {}, 17),
        ("ocv=0", "dcv=99", {}, 3),
    ],
)
def test_the_number_to_hit(attacker, target, options, number):
    game = Game("hero", A=f"movement=30 {attacker}", T=f"movement=30 {target}")
    assert needs(game, "vehicle-hit", number, target="T", attacker="A", damage="0", **options)


def test_both_edges_of_every_range():
    kilometres = (1, 2, 4, 8, 16, 32, 64, 125, 250, 500, 1000, 2000)
    for step, top in enumerate([8, 16, 32, 64, 125, 250, 500, *(km * 1000 for km in kilometres)]):
        assert (range_penalty(top), range_penalty(top + 1)) == (-2 * step, -2 * step - 2)


@pytest.mark.parametrize(
    ("damage", "script", "taken"),
    [
        ("7", "", 5),
        ("7 energy", "", 4),
        ("6d6", "d6:1,2,3,4,5,6", 4),
        ("2½d6", "d6:6,6,4", 3),
        ("2.5d6 normal", "d6:6,6,3", 2),
        ("2d6+1 killing", "d6:3,4", 6),
        ("1 1/2d6 killing energy", "d6:4,5", 4),
        ("½d6 killing", "d6:6", 1),
    ],
)
def test_body_less_defence(damage, script, taken):
    game = Game("hero", T="body=20 pd=2 ed=3")
    game.do("vehicle-hit", f"{script} d6:4", target="T", damage=damage)
    assert (game["T"].body, game["T"].max_body) == (20 - taken, 20)
