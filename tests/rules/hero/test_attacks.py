import pytest

from rules.hero.ranges import range_penalty
from rules.table.records import CheckOwed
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


def test_nothing_through_rolls_no_table():
    assert not Game("hero", T="pd=7").do("vehicle-hit", target="T", damage="7").diff.changes


SHIP = "body=20 str=25 dex=12 spd=3 movement=40 noncombat=8 "
SHIP += "powers=Cloak:40, Laser:60 weapons=laser:8d6"


@pytest.mark.parametrize(
    ("face", "once", "at_last"),
    [
        (1, {"noncombat": 4}, {"noncombat": 1}),
        (2, {"movement": 30, "speed": 30}, {"movement": 0, "speed": 0}),
        (3, {"powers": {"Cloak": "40"}, "weapons": {}}, {"powers": {}}),
        (4, {"str": 15}, {"str": 0}),
        (5, {"dex": 7}, {"dex": 0}),
        (6, {"spd": 2}, {"spd": 0}),
    ],
)
def test_every_row_of_the_damage_table_and_its_repair(face, once, at_last):
    game = Game("hero", T=SHIP)
    whole = game["T"].stats()
    for hits in range(6):
        game.do("vehicle-hit", f"d6:{face}", target="T", damage="1")
        assert hits or once.items() <= game["T"].stats().items()
    assert at_last.items() <= game["T"].stats().items()
    game.do("vehicle repair", vehicle="T")
    assert game["T"].stats() | {"speed": 40} == whole


def test_at_no_body_it_is_wrecked_as_the_table_rules():
    game = Game("hero", T="body=5")
    game.rule("wrecks", "explode")
    assert "explodes" in game.do("vehicle-hit", "d6:4", target="T", damage="9").headline
    assert (game["T"].body, game["T"].wrecked) == (0, True)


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


def test_a_failed_piloting_roll_leaves_a_check_owed():
    game = Game("hero", A="piloting=12- speed=10")
    game.do("skid", faces(13, 3), vehicle="A")
    assert game.records(CheckOwed)
    game.press("Control check", faces(12, 3))
    assert not game.records(CheckOwed)


def test_speed_goes_up_to_noncombat_and_converts_by_spd():
    game = Game("hero", A="flight=30 spd=4 driver_spd=3")
    game.do("speed", vehicle="A", to="54 km/h")
    assert (game["A"].speed, game["A"].max_move) == (60, 90)
    assert "top speed" in game.refusal("speed", vehicle="A", to="61")


@pytest.mark.parametrize(
    ("expression", "script", "result"),
    [
        ("3d6 normal", "d6:1,5,6", "12 STUN, 3 BODY"),
        ("1½D6+1 Normal", "d6:6,5", "10 STUN, 3 BODY"),
        ("3½d6 killing", "d6:2,3,4,3 d3:2", "22 STUN, 11 BODY"),
    ],
)
def test_roll_reports_stun_and_body_at_any_table(expression, script, result):
    assert Game("2300ad").do("roll", script, expression=expression).headline.endswith(result)
