import pytest

from rules.common.chase import Chase
from rules.exp.collisions import IMPACTS
from rules.table.records import CheckOwed
from tests.game import Game

CLASSIC, NEW = "exp-classic", "exp"
both = pytest.mark.parametrize("edition", [CLASSIC, NEW])
SLIDES = "d4:1 d6:1 d100:1"


def kept(game, script, **options):
    return "loses" not in game.do("skid", script, vehicle="A", **options).headline


DEMANDS = [
    ({}, 12, 0), ({"maneuver": "turn 30"}, 12, 2), ({"maneuver": "turn 60"}, 24, 3),
    ({"maneuver": "Turn 90°"}, 42, 4), ({"maneuver": "turn 120"}, 84, 7),
    ({"maneuver": "turn 150"}, 126, 10), ({"maneuver": "turn 180"}, 168, 13),
    ({"maneuver": "dead stop"}, 24, 5), ({"maneuver": "drift"}, 42, 5),
    ({"maneuver": "jump"}, 32, 3), ({"maneuver": "jump 3"}, 96, 9),
    ({"maneuver": "side wall"}, 126, 15), ({"maneuver": "corkscrew"}, 168, 20),
    ({"maneuver": "end over"}, 210, 25), ({"maneuver": "17"}, 17, 17),
    ({"situation": "fog 1"}, 24, 3), ({"situation": "dark 2"}, 36, 5),
    ({"situation": "snow 3"}, 54, 7), ({"situation": "rain 1"}, 24, 2),
    ({"situation": "rain 2"}, 36, 3), ({"situation": "rain 3, fog 1"}, 66, 7),
]  # fmt: skip


@pytest.mark.parametrize(("options", "new", "classic"), DEMANDS)
def test_every_manoeuvre_and_condition(options, new, classic):
    # The modifier puts the edge at a roll of 50.
    game = Game(NEW, A="speed=40 dex=12 handling=6 skill=2 level=3")
    modifier = new + (40 - 12 - 6) - (6 + 4 + 3) - 50
    assert not kept(game, f"d100:49 {SLIDES}", modifier=modifier, **options)
    assert kept(game, "d100:50", modifier=modifier, **options)

    game = Game(CLASSIC, A="speed=41 dex=12 handling=6 skill=2")
    game.do("skid", "d100:50", vehicle="A", modifier=15 + 10 * (classic + 2 - 8) - 50, **options)
    assert f"= {classic + 2} " in game.trail


def test_a_two_facet_turn_with_major_damage_is_dd_12():
    game = Game(CLASSIC, A="speed=10")
    game.do("vehicle-hit", "d100:37,61", target="A", damage="0")
    assert kept(game, "d100:84 d50:9", maneuver="two-facet turn")
    assert "= 12 " in game.trail and not game.records(CheckOwed)


@pytest.mark.parametrize(
    ("difficulty", "sides"),
    [
        (3, 10),
        (4, 20),
        (6, 20),
        (7, 30),
        (9, 30),
        (10, 50),
        (12, 50),
        (13, 100),
        (15, 100),
        (16, 1000),
    ],
)
def test_recovery_rolls_under_dex(difficulty, sides):
    game = Game(CLASSIC, A="speed=10 handling=0")
    assert kept(game, f"d100:1 d{sides}:9", maneuver=str(difficulty))
    assert not kept(game, f"d100:1 d{sides}:10 {SLIDES}", maneuver=str(difficulty))


def test_control_is_lost_unit_by_unit():
    game = Game(NEW, A="speed=45")
    kept(game, "d100:1 d4:4 d6:2 d100:41 d3:2 d6:6 d100:71 d6:1 d100:96")
    assert game["A"].speed == 20  # 4.5 rounds up to 5, then half of 40
    assert game.last.picture["legs"] == [[80, 0, 0], [4, 90, 0], [40, 90, 90], [40, 270, 270]]
    assert [value for value, _ in game.last.offers[0]["asks"][1]["choices"]] == [
        "1:40",
        "2:20",
        "3:20",
    ]


@pytest.mark.parametrize(
    ("low", "high", "facing"),
    [(1, 40, 0), (51, 60, 30), (61, 70, 60), (71, 80, 90), (81, 90, 120), (91, 95, 150)]
    + [(96, 99, 180), (100, 100, 0)],
)
def test_both_edges_of_every_direction(low, high, facing):
    game = Game(NEW, A="speed=45")
    for face in (low, high):
        kept(game, f"d100:1 d4:2 d6:1 d100:{face}")
        assert game.last.picture["legs"] == [[90, facing, facing]]


def test_losing_half_its_speed_hurts_the_unbelted():
    game = Game(NEW, A="speed=30 belted=no")
    kept(game, "d100:1 d4:1 d6:6 d100:1 d10:3,4 d100:7")
    assert game["A"].wounds == {"Driver": "7 damage + trapped"}


def test_the_collision_table():
    tops = [5, 10, 15, 20, 25, 30, 40, 50, 60, 70, 100, 150, 200, 250, 300, 355, 9999]
    rolls = [0, 0, 1, 1, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
    dice = (
        "1d8 1d10 2d10 3d10 4d10 5d10 6d10 7d10 8d12 9d12 10d12 11d12 12d20 13d20 14d20 15d20 16d30"
    )
    for below, top, *row in zip([-1, *tops], tops, rolls, dice.split(), strict=False):
        for speed in (below + 1, top):
            assert [IMPACTS[speed].rolls, str(IMPACTS[speed].to_people)] == row


@both
def test_mass_multiplies_the_lighter_sides_harm_and_divides_the_heaviers(edition):
    game = Game(edition, A="speed=15 mass=1200", B="speed=0 mass=400")
    systems, people = "d100:37,21,37,32", "d10:5,5 d100:30 d10:5,5 d100:4"
    game.do("ram", f"{systems} {people}", vehicle="A", target="B", situation="mutual")
    assert (game["B"].fuel, game["B"].wounds) == (60, {"Driver": "30 damage + trapped"})
    assert (game["A"].fuel, game["A"].wounds) == (100, {"Driver": "3 damage"})


def test_the_mass_ratio_stops_at_four():
    game = Game(NEW, A="speed=5 mass=12 t crew=0", B="mass=150")
    game.do("ram", "d8:2 d100:99", vehicle="A", target="B", situation="mutual")
    assert game["B"].wounds == {"Driver": "8 damage"}


@pytest.mark.parametrize(
    ("angle", "speed"), [("head-on", 7), ("rear", 1), ("t-bone", 4), ("sideswipe", 1)]
)
def test_closing_speeds(angle, speed):
    own, other = (4, 3) if angle == "rear" else (3, 4)
    game = Game(NEW, A=f"speed={own} crew=0", B=f"speed={other} crew=0")
    game.do("ram", vehicle="A", target="B", angle=angle, situation="mutual")
    assert f"{angle} {speed} h/u" in game.trail


def test_a_classic_rammer_must_win_initiative_and_then_hit():
    game = Game(CLASSIC, A="speed=12 dex=12 crew=0", B="speed=10")
    ram = {"vehicle": "A", "target": "B"}
    assert not game.do("ram", "d20:8,10", **ram).diff.changes
    assert not game.do("ram", "d20:9,10 d1000:560", **ram).diff.changes
    assert game.do("ram", "d20:9,10 d1000:561 d8:1 d100:9", **ram).diff.changes


def test_a_new_rammer_must_be_faster_and_hit_and_may_be_avoided():
    game = Game(NEW, A="speed=10 crew=0", B="speed=10")
    ram = {"vehicle": "A", "target": "B"}
    assert "faster" in game.refusal("ram", angle="sideswipe", **ram)
    assert not game.do("ram", "d1000:501 d100:32", angle="t-bone", **ram).diff.changes
    assert game.do("ram", "d1000:501 d100:31 d10:1 d100:9", angle="t-bone", **ram).diff.changes


@both
def test_a_pedestrian_is_only_rolled_to_hit_and_a_wall_not_at_all(edition):
    game = Game(edition, A="speed=15 crew=0", P="kind=pedestrian")
    game.do("ram", "d1000:501 d10:4,5", vehicle="A", target="P")
    assert (game["P"].wounds, game["A"].speed) == ({"Self": "9 damage"}, 15)
    game.do("ram", "d100:37,61", vehicle="A", target="wall")
    assert (game["A"].fuel, game["A"].speed) == (60, 0)


def test_boarding_hurts_either_way_and_a_hit_puts_the_boarder_aboard():
    game = Game(NEW, P="kind=pedestrian", A="speed=14 crew=Max, Ann", B="speed=10")
    board = {"target": "B", "situation": "boarding"}
    game.do("ram", "d1000:500 d10:3", vehicle="P", **board)
    game.do("ram", "d1000:501 d10:4", vehicle="P", **board)
    game.do("ram", "d1000:501 d8:2", vehicle="A", **board)
    assert (game["P"].wounds, game["A"].crew) == ({"Self": "7 damage"}, ("Max",))
    assert (game["B"].crew, game["B"].wounds) == (("Driver", "P", "Ann"), {"Ann": "2 damage"})
    assert "boarding" in Game(CLASSIC, A="", B="").refusal("ram", vehicle="A", **board)


@both
def test_a_chase_moves_two_metres_a_hex(edition):
    game = Game(edition, A="speed=108 km/h", B="speed=25")
    game.do("escape", vehicle="A", pursuer="B")
    assert game.records(Chase)[0].gap == 110
