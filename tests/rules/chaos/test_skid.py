import pytest

from rules.chaos.skid import RETAKES_CONTROL, STILL_OUT_OF_CONTROL
from rules.common.chase import Chase
from rules.common.verdicts import KEEPS_CONTROL, LOSES_CONTROL
from tests.game import Game


@pytest.mark.parametrize(
    ("stats", "options", "passes", "fails"),
    [
        ("", {}, 9, 10),
        ("", {"maneuver": "sharp turn"}, 6, 7),
        ("", {"maneuver": "many turns"}, 5, 6),
        ("", {"maneuver": "180"}, 4, 5),
        ("", {"maneuver": "traffic"}, 4, 5),
        ("", {"maneuver": "low flight"}, 4, 5),
        ("", {"maneuver": "loop"}, 3, 4),
        ("", {"maneuver": "jump"}, 3, 4),
        ("", {"maneuver": "jump", "situation": "built for it"}, 9, 10),
        ("", {"maneuver": "180", "situation": "built for it"}, 4, 5),
        ("", {"situation": "speeding, fighting", "modifier": 1}, 4, 5),
        ("flat_tires=2 general_damage=3", {}, 2, 3),
        ("broken_wings=1", {}, 5, 6),
    ],
)
def test_driving_penalties_add_up(stats, options, passes, fails):
    game = Game("chaos", A=f"skill=9 speed=20 {stats}")
    assert game.do("skid", f"driving d10:{passes}", vehicle="A", **options).verdict == KEEPS_CONTROL
    assert game["A"].in_control
    assert game.do("skid", f"driving d10:{fails}", vehicle="A", **options).verdict == LOSES_CONTROL
    assert not game["A"].in_control


def test_retaking_control_is_minus_three_in_place_of_any_manoeuvre():
    game = Game("chaos", A="skill=9 speed=20 in_control=no")
    loop = {"vehicle": "A", "maneuver": "loop"}
    assert game.do("skid", "driving d10:7", **loop).verdict == STILL_OUT_OF_CONTROL
    assert game.do("skid", "driving d10:6", **loop).verdict == RETAKES_CONTROL
    assert game["A"].in_control


def test_whoever_fails_a_stunt_gains_no_ground_until_control_is_retaken():
    game = Game("chaos", Fox="speed=50 skill=9", Hound="speed=60 skill=6")

    def gap(script, **options):
        game.do("escape", script, vehicle="Fox", pursuer="Hound", **options)
        return game.records(Chase)[0].gap

    assert gap("Fox d10:6; Hound d10:4", maneuver="sharp turn") == 150
    assert gap("") == 200
    assert gap("Fox d10:1; Hound d10:3", maneuver="traffic") == 190
    assert gap("") == 180


def test_a_mount_makes_three_times_a_walkers_pace():
    game = Game("chaos", Horse="kind=mount", Walker="kind=pedestrian")
    game.rule("ticks_a_turn", "1")
    game.do("escape", vehicle="Horse", pursuer="Walker")
    assert game.records(Chase)[0].gap == 102


@pytest.mark.parametrize(
    ("stats", "gap"),
    [("kind=mount", 130), ("kind=mount speed=50", 150), ("kind=mount speed=50 mounted=no", 110)],
)
def test_a_mount_goes_at_its_speed_or_by_the_tick(stats, gap):
    game = Game("chaos", Horse=stats, Parked="")
    game.do("escape", vehicle="Horse", pursuer="Parked")
    assert game.records(Chase)[0].gap == gap
