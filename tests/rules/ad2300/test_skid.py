import pytest

from rules.table.records import CheckOwed
from tests.game import Game, faces


def skid(script, stats="speed=240", **options):
    game = Game("2300ad", Car=f"armor=9 {stats}")
    game.do("skid", script, vehicle="Car", **options)
    return game


@pytest.mark.parametrize(
    ("maneuver", "target"),
    [("simple", 2), ("routine", 6), ("difficult", 10), ("formidable", 14), ("impossible", 18)],
)
def test_each_difficulty_at_its_edge(maneuver, target):
    stats = f"speed=240 skill={target - 7} dex=11"
    assert skid("d10:5", stats, maneuver=maneuver)["Car"].speed == 240
    assert skid("d10:4 d6:1,1", stats, maneuver=maneuver)["Car"].speed == 140
    assert skid("d10:8 d6:1,1", stats, maneuver=maneuver, situation="slick")["Car"].speed == 140


@pytest.mark.parametrize(("total", "speed"), [(3, 140), (6, 140), (7, 120), (10, 120)])
def test_slowing_never_goes_below_half(total, speed):
    assert skid(faces(total, 3), situation="failed, hazardous")["Car"].speed == speed


def test_speed_adds_to_both_tables_and_half_rounds_up():
    assert skid("d6:2,3", "speed=749", situation="failed")["Car"].speed == 499
    assert skid("d6:3,3", "speed=301", situation="failed")["Car"].speed == 151
    assert "spins" in skid("d6:4,5,2,3 d10:1,1", "speed=500", situation="failed").last.headline


@pytest.mark.parametrize(("total", "dice"), [(11, 2), (14, 2), (15, 3), (18, 3)])
def test_the_failure_table_sets_the_mishap_dice(total, dice):
    game = skid(f"{faces(total, 3)} {faces(dice, dice)}", situation="failed, hazardous")
    assert (game.last.headline, game["Car"].speed) == ("Car skids 5 m", 240)


def mishap(total, script="", stats="speed=240 crew=0", situation=""):
    return skid(
        f"d6:6,6,6 {faces(total, 3)} {script}", stats, situation=f"failed, hazardous, {situation}"
    )


@pytest.mark.parametrize(
    ("total", "script", "word"),
    [(6, "", "skids"), (7, "d10:1,1", "spins"), (10, "d10:1,1", "spins")]
    + [(11, "d10:1,1,1,9", "rolls"), (14, "d10:1,1,1,9", "rolls"), (15, "d10:1,1,1,9", "burns")],
)
def test_the_mishap_table(total, script, word):
    game = mishap(total, script)
    assert word in game.last.headline
    assert game["Car"].speed == (240 if word == "skids" else 0)
    assert "Hit something" in game.offered


@pytest.mark.parametrize("face", range(1, 11))
def test_how_a_roll_comes_to_rest(face):
    sideways = ["top"] * 3 + ["left"] * 2 + ["right side"] * 2 + ["side up"] * 3
    lengthwise = ["top"] * 4 + ["front", "rear"] + ["side up"] * 4
    script = f"d10:1,1,{face},9"
    assert sideways[face - 1] in mishap(11, script).last.headline
    assert lengthwise[face - 1] in mishap(11, script, situation="end over end").last.headline


def test_a_roll_crashes_on_the_side_at_the_speed_it_had():
    game = mishap(11, "d10:1,1,1 d10:9,7 d6:1,1,1 d10:5,4", "speed=240 side_armor=0 belted=no")
    assert (game["Car"].mobility, game["Car"].wounds) == (8, {"Driver": "1 light"})


def test_fire_and_shrapnel_follow_the_crash():
    crash, fire, pieces = "d10:1,1,1,9 d10:5,3", "d10:5,5", "d6:2 d10:3,4 d10:5,5"
    game = mishap(15, f"{crash} {fire} {pieces}", "speed=240", "shrapnel")
    assert game["Car"].wounds == {"Driver": "1 light + 1 serious"}


def test_aircraft_ignore_a_skid_and_survive_a_roll():
    assert not mishap(3, stats="speed=240 kind=air").last.diff.changes
    assert not mishap(11, "d10:1,1", "speed=240 kind=air").last.diff.changes


def test_a_boat_skids_for_a_spin_and_capsizes_for_a_roll():
    assert mishap(7, stats="speed=240 kind=water").last.headline == "Car skids 5 m"
    assert "capsizes" in mishap(11, "d10:9", "speed=240 kind=water crew=0").last.headline


def test_double_speed_is_twice_what_the_mobility_allows():
    stats = "speed=10 max_speed=300 mobility=8 max_mobility=10"
    assert skid("d10:6", stats, maneuver="double speed")["Car"].speed == 480


def cars(rammer="", target=""):
    return Game(
        "2300ad", A=f"speed=300 armor=9 crew=0 {rammer}", B=f"speed=100 armor=9 crew=0 {target}"
    )


def owing(game):
    return {game.scene.names(each)[0] for each in game.records(CheckOwed)}


@pytest.mark.parametrize(
    ("angle", "dpv", "face", "speeds", "checks"),
    [
        ("rear", 1, "rear", (100, 100), {"A", "B"}),
        ("head-on", 2, "front", (0, 0), set()),
        ("t-bone", 2, "side", (0, 0), set()),
    ],
)
def test_collisions_by_angle(angle, dpv, face, speeds, checks):
    game = cars()
    game.do("ram", "d10:6,9,9", vehicle="A", target="B", angle=angle)
    assert f"Armour, {face} DPV {dpv} " in game.trail
    assert ((game["A"].speed, game["B"].speed), owing(game)) == (speeds, checks)


def test_a_sideswipe_harms_nothing_and_the_next_skid_settles_the_check():
    game = cars()
    assert not game.do("ram", "d10:6", vehicle="A", target="B", angle="sideswipe").diff.changes
    assert owing(game) == {"B"}
    game.press("Control check", "d10:6")
    assert owing(game) == set()


def test_the_heavier_takes_half_and_the_dice_go_target_first():
    game = Game("2300ad", A="speed=600 mass=2000 suspension=1", B="speed=0 suspension=1")
    script = "d10:1,7 d6:1,1,1 d10:1,7 d6:1,1,1 d10:5,6 d10:5,7"
    game.do("ram", script, vehicle="A", target="B", situation="mutual")
    assert (game["B"].mobility, game["A"].mobility) == (8, 9)
    assert (game["B"].wounds, game["A"].wounds) == ({"Driver": "1 light"}, {})


def test_a_miss_costs_nothing_unless_the_table_rules_so():
    game = cars(target="skill=2 dex=8")
    assert not game.do("ram", "d10:9", vehicle="A", target="B").diff.changes
    game.rule("missed_ram_fails", "yes")
    game.do("ram", "d10:9 d6:1,1", vehicle="A", target="B")
    assert game["A"].speed == 200


@pytest.mark.parametrize(
    ("situation", "needs"),
    [("", 10), ("prone", 6), ("immobile", 6), ("prone, immobile", 2), ("prone, sleeping", 5)]
    + [("prone, reverse", 10)],
)
def test_the_difficulty_of_hitting_a_person(situation, needs):
    game = Game("2300ad", Car="speed=30 cruise=30")
    ram = {"vehicle": "Car", "target": "pedestrian", "situation": situation}
    assert "misses" in game.do("ram", f"d10:{needs - 1}", **ram).headline
    wound = ",5" if "prone" in situation else ""
    assert "misses" not in game.do("ram", f"d10:{needs}{wound}", **ram).headline
    assert len(game.scene.vehicles) == 1


def test_an_over_run_follows_the_rate_and_soft_ground_halves_it():
    game = Game("2300ad", Car="speed=30 mass=3000")
    game.do("ram", "d10:9,5", vehicle="Car", target="pedestrian", situation="prone, soft ground")
    assert "DPV 3 " in game.trail and "DPV 1.5" in game.trail


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"vehicle": "B", "target": "A"}, "faster"),
        ({"vehicle": "A", "target": "a"}, "itself"),
        ({"vehicle": "A", "target": "B, wall"}, "one target"),
        ({"vehicle": "A", "target": "B", "speed": "0"}, "standing still"),
        ({"vehicle": "A", "target": "B", "angle": "up"}, "t-bone"),
        ({"vehicle": "A", "target": "B", "situation": "prone"}, "on foot"),
        ({"vehicle": "A", "target": "pedestrian", "situation": "reverse"}, "cruise"),
    ],
)
def test_rams_that_cannot_be(options, cause):
    assert cause in cars().refusal("ram", **options)


def test_an_empty_car_evades_nothing_and_an_immobile_pursuer_blocks_nothing():
    game = cars(target="skill=9")
    game.set("B", "speed=0 mobility=0")
    assert "nudges" in game.do("ram", "d10:6", vehicle="A", target="B", angle="sideswipe").headline
    game.do("escape", "d10:6", vehicle="A", pursuer="B", maneuver="double speed")
    assert game["A"].speed == 600


def test_a_car_that_has_spun_to_a_stop_is_offered_no_over_run():
    game = mishap(7, "d10:1,1")
    game.press("Hit something", "d10:5,9,9", target="pedestrian", when="1:240")
    assert not game.offered
