import pytest

from rules.common.chase import Chase
from tests.game import Game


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


def test_however_control_is_lost_it_may_hit_something():
    game = pair(target="speed=30")
    game.do("vehicle-hit", "d100:99", target="T", damage="3", situation="driver")
    game.press("Hit something", target="wall", when="1:30")
    assert (game["T"].general_damage, game["T"].speed) == (1, 0)


def test_a_shooter_on_foot_is_not_firing_from_a_moving_vehicle():
    assert shoot(
        pair("kind=pedestrian speed=5", "kind=mount speed=30"), "d20:9 d100:1", "rider, no room"
    )
