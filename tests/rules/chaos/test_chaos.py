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


def pair(attacker="", target=""):
    return Game("chaos", A=f"attack=3 {attacker}", T=f"quality=2 armor=5 {target}")


def shoot(game, script, situation="", **options):
    shot = {"target": "T", "attacker": "A", "damage": "0", "situation": situation} | options
    return "misses" not in game.do("vehicle-hit", script, **shot).headline


@pytest.mark.parametrize(
    ("attacker", "target", "situation", "net"),
    [
        ("", "", "", 0),
        ("speed=9", "", "", -4),
        ("speed=9", "", "erratic", -8),
        ("", "", "driving", -8),
        ("", "", "driving, awkward, disoriented", -12),
        ("", "", "heavy", 4),
        ("", "", "tire, expert", -4),
        ("", "kind=air", "wing", -4),
        ("", "", "driver", -4),
        ("", "crew=2", "occupant, open", 0),
        ("", "kind=mount", "", 0),
    ],
)
def test_the_defender_wins_ties(attacker, target, situation, net):
    game, tie = pair(attacker, f"speed=9 {target}"), 17 - 2 * max(0, net) + 3 + net - 2
    attack = 17 - 2 * max(0, net)
    assert not shoot(game, f"d20:{attack},{tie}", situation)
    assert shoot(game, f"d20:{attack},{tie - 1}", situation)


@pytest.mark.parametrize(
    ("target", "situation"), [("", ""), ("speed=9 in_control=no", ""), ("speed=9", "no room")]
)
def test_with_no_dodge_only_four_or_less_before_bonuses_misses(target, situation):
    game = pair(target=target)
    assert not shoot(game, "d20:8", f"awkward, {situation}", modifier=9)
    assert shoot(game, "d20:9", f"awkward, {situation}")


def test_a_house_penalty_can_be_set():
    game = pair()
    game.rule("awkward", "-2")
    assert shoot(game, "d20:7", "awkward") and game.last.steps[0]["basis"] == "house"


@pytest.mark.parametrize(
    ("damage", "stats", "general", "armor"),
    [
        ("5", "", 0, 5),
        ("6", "", 1, 5),
        ("5", "soak=2", 0, 3),
        ("7 penetration 4", "soak=4", 1, 3),
        ("99", "soak=1", 1, 0),
    ],
)
def test_damage_against_armour_and_soak(damage, stats, general, armor):
    game = pair(target=stats)
    game.do("vehicle-hit", target="T", damage=damage)
    assert (game["T"].general_damage, game["T"].armor) == (general, armor)


def test_called_shots_at_tires_and_wings():
    game = pair(target="kind=air")
    assert "expert" in game.refusal("vehicle-hit", target="T", attacker="A", situation="tire")
    assert "no wing" in game.refusal("vehicle-hit", target="A", situation="wing")
    game.do("vehicle-hit", target="T", situation="tyre")
    game.do("vehicle-hit", target="T", situation="wing")
    assert (game["T"].flat_tires, game["T"].broken_wings, game["T"].wrecked) == (1, 1, False)
    game.do("vehicle-hit", target="T", situation="wing")
    assert game["T"].wrecked
    game.do("vehicle repair", vehicle="T")
    assert not game["T"].wrecked and not game["T"].condition()


def test_a_leak_stops_it_in_so_many_turns():
    game = pair(target="speed=40")
    game.do("vehicle-hit", "d6:2", target="T", situation="tank")
    game.do("skid", "d10:1", vehicle="T")
    game.do("escape", vehicle="T", pursuer="A")
    assert (game["T"].speed, game["T"].wrecked, game.records(Chase)[0].gap) == (0, False, 140)
    assert "top speed" in game.refusal("speed", vehicle="T", to="1")


@pytest.mark.parametrize(
    ("rating", "face", "situation", "kept"),
    [(50, 50, "", True), (50, 51, "", False), (0, 100, "", True), (100, 99, "", False)]
    + [(50, 30, "disoriented", True), (50, 31, "target awkward", False)],
)
def test_a_wounded_driver_resists_or_loses_control(rating, face, situation, kept):
    game = pair(target=f"concentration={rating} crew=Max, Ann")
    game.do(
        "vehicle-hit", f"d100:{face}", target="T", damage="3", occupant="max", situation=situation
    )
    game.do("vehicle-hit", target="T", damage="2", situation="occupant")
    assert (game["T"].in_control, game["T"].wounds) == (
        kept,
        {"Max": "3 damage", "Ann": "2 damage"},
    )


def test_out_of_control_those_aboard_attack_only_each_other():
    game = pair("in_control=no speed=9 crew=Max, Ann")
    assert "each other" in game.refusal("vehicle-hit", target="T", attacker="A", damage="1")
    assert "/skid" in game.refusal("ram", vehicle="A", target="T")
    assert shoot(game, "d20:10,12", target="A", occupant="Ann", damage="2")


def test_a_ram_uses_quality_and_then_both_drive():
    game = pair("quality=1 speed=30 skill=6 ram_damage=6", "speed=20 skill=6")
    assert not game.do("ram", "d20:10,9", vehicle="A", target="T").diff.changes
    game.do("ram", "d20:10,8 d10:5,4", vehicle="A", target="T")
    assert (game["A"].general_damage, game["A"].in_control, game["A"].speed) == (1, True, 20)
    assert (game["T"].general_damage, game["T"].in_control) == (1, False)


def test_a_fishtail_needs_no_more_speed_and_changes_none():
    game = pair("speed=20 ram_damage=5", "speed=30 ram_damage=0")
    assert not game.do(
        "ram", "d20:15,1 d10:5,3", vehicle="A", target="T", situation="fishtail"
    ).diff.changes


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


@pytest.mark.parametrize("situation", ["rider", "rider, melee"])
def test_a_rider_is_harder_to_hit_dodges_awkwardly_and_may_fall(situation):
    game = pair(target="kind=mount speed=30")
    assert not shoot(game, "d20:10,11", situation)
    assert shoot(game, "d20:10,10 d100:50", situation, damage="2") and game["T"].mounted
    assert shoot(game, "d20:10,10 d100:51", situation, damage="2") and not game["T"].mounted
    assert "no rider" in game.refusal("ram", vehicle="T", target="A", speed="5")


def test_a_long_weapon_gains_two_and_two_only_from_the_saddle():
    for rider, general, armor in (("kind=mount", 1, 1), ("kind=mount mounted=no", 0, 3)):
        game = pair(rider, "soak=2")
        shoot(game, "d20:9", damage="4 long weapon")
        assert (game["T"].general_damage, game["T"].armor) == (general, armor)


def test_charging_trampling_and_knocking_over():
    game = Game(
        "chaos",
        Horse="kind=mount speed=30 ram_damage=6 strength_bonus=3",
        P="kind=pedestrian",
        Pony="kind=mount",
    )
    game.do("ram", "d20:10,9 d10:1", vehicle="Horse", target="P")
    game.do("ram", "d20:10,9", vehicle="Horse", target="P", situation="trample", speed="0")
    assert game["P"].wounds == {"Self": "13 damage"}
    game.do(
        "ram", "d20:10 d10:1", vehicle="Horse", target="Pony", situation="knocked over", speed="9"
    )
    assert not game["Pony"].mounted
    assert "Only a mount" in pair("speed=9").refusal(
        "ram", vehicle="A", target="T", situation="trample"
    )


def test_however_control_is_lost_it_may_hit_something():
    game = pair(target="speed=30")
    game.do("vehicle-hit", "d100:99", target="T", damage="3", situation="driver")
    game.press("Hit something", target="wall", when="1:30")
    assert (game["T"].general_damage, game["T"].speed) == (1, 0)


def test_nobody_rolls_for_an_empty_vehicle():
    game = pair("speed=30", "crew=0")
    game.do("ram", "d20:9 d10:1", vehicle="A", target="T")
    assert game["T"].in_control


def test_a_shooter_on_foot_is_not_firing_from_a_moving_vehicle():
    assert shoot(
        pair("kind=pedestrian speed=5", "kind=mount speed=30"), "d20:9 d100:1", "rider, no room"
    )
