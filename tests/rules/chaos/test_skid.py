import pytest

from rules.common.chase import Chase
from tests.game import Game


@pytest.mark.parametrize(
    ("stats", "options", "penalty"),
    [
        ("", {}, 0),
        *(("", {"maneuver": name}, 3) for name in ["sharp turn"]),
        ("", {"maneuver": "many turns"}, 4),
        *(("", {"maneuver": name}, 5) for name in ("180", "traffic", "low flight")),
        *(("", {"maneuver": name}, 6) for name in ("loop", "jump")),
        ("", {"maneuver": "jump", "situation": "built for it"}, 0),
        ("", {"maneuver": "180", "situation": "built for it"}, 5),
        ("", {"situation": "speeding, fighting", "modifier": 1}, 5),
        ("flat_tires=2 general_damage=3", {}, 7),
        ("broken_wings=1", {}, 4),
        ("in_control=no", {"maneuver": "loop"}, 3),
    ],
)
def test_driving_penalties_add_up(stats, options, penalty):
    for face, kept in ((9 - penalty, True), (10 - penalty, False)):
        game = Game("chaos", A=f"skill=9 speed=20 {stats}")
        game.do("skid", f"d10:{face}", vehicle="A", **options)
        assert game["A"].in_control == kept


def test_whoever_fails_a_stunt_gains_no_ground_until_control_is_retaken():
    game = Game("chaos", Fox="speed=50 skill=9", Hound="speed=60 skill=6")

    def gap(script, **options):
        game.do("escape", script, vehicle="Fox", pursuer="Hound", **options)
        return game.records(Chase)[0].gap

    assert gap("d10:6,4", maneuver="sharp turn") == 150
    assert gap("") == 200
    assert gap("d10:1,3", maneuver="traffic") == 190
    assert gap("") == 180


def test_a_mount_makes_three_times_a_walkers_pace():
    game = Game("chaos", Horse="kind=mount", Walker="kind=pedestrian")
    game.rule("ticks_a_turn", "1")
    game.do("escape", vehicle="Horse", pursuer="Walker")
    assert game.records(Chase)[0].gap == 102
