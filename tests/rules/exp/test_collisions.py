import pytest

from rules.exp.collisions import IMPACTS
from tests.game import Game

CLASSIC, NEW = "exp-classic", "exp"
both = pytest.mark.parametrize("edition", [CLASSIC, NEW])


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
    systems = "B's location and extent d100:37,21; A's d100:37,32"
    people = "B's driver d10:5,5; trapped d100:30; A's driver d10:5,5; trapped d100:4"
    game.do("ram", f"{systems}; {people}", vehicle="A", target="B", situation="mutual")
    assert (game["B"].fuel, game["B"].wounds) == (60, {"Driver": "30 damage + trapped"})
    assert (game["A"].fuel, game["A"].wounds) == (100, {"Driver": "3 damage"})


def test_the_mass_ratio_stops_at_four():
    game = Game(NEW, A="speed=5 mass=12 t crew=0", B="mass=150")
    game.do("ram", "driver d8:2; trapped d100:99", vehicle="A", target="B", situation="mutual")
    assert game["B"].wounds == {"Driver": "8 damage"}


@pytest.mark.parametrize(("mass", "mentions"), [(1500, 0), (3000, 4)])
def test_the_trail_marks_each_roll_that_mass_has_changed(mass, mentions):
    game = Game(NEW, A=f"speed=15 mass={mass}", B="mass=1500")
    systems = "B's location and extent d100:37,1; A's d100:37,1"
    people = "B's driver d10:1,1; trapped d100:99; A's driver d10:1,1; trapped d100:99"
    game.do("ram", f"{systems}; {people}", vehicle="A", target="B", situation="mutual")
    assert game.trail.count("for mass") == mentions
    assert ("B takes × 2" in game.trail, "×" in game.trail) == (bool(mentions), bool(mentions))


def test_the_mass_ratio_is_a_house_rule():
    game = Game(NEW, A="speed=5 mass=12 t crew=0", B="mass=150")
    game.rule("mass_ratio", "no")
    game.do("ram", "driver d8:2; trapped d100:99", vehicle="A", target="B", situation="mutual")
    assert game["B"].wounds == {"Driver": "2 damage"}


@both
@pytest.mark.parametrize(
    ("extent", "fire", "burns"), [(90, "", False), (91, "d100:11", False), (100, "d100:10", True)]
)
def test_badly_damaged_fuel_may_catch_fire_last_of_all(edition, extent, fire, burns):
    game = Game(edition, A="speed=15")
    script = f"location d100:37; extent d100:{extent}; driver d10:1,1; trapped d100:99; fire {fire}"
    outcome = game.do("ram", script, vehicle="A", target="wall")
    assert (game["A"].burning, "on fire" in outcome.headline) == (burns, burns)
    assert "Control check: A" not in game.offered  # it has stopped


def test_fuel_that_the_referee_picks_may_burn_until_it_is_repaired():
    game = Game(NEW, A="speed=15 crew=0")
    game.do("ram", "location d100:100; extent d100:91", vehicle="A", target="wall")
    assert game.press("Fuel", "fire d100:1").verdict.key == "critical"
    assert game["A"].condition() == ["on fire", "fuel 30%"]
    game.do("vehicle repair", vehicle="A", system="fuel")
    assert not game["A"].burning


def test_someone_trapped_is_still_trapped_after_a_second_crash():
    game = Game(NEW, A="speed=5 crew=0", B="wounds=Driver:trapped")
    game.do("ram", "driver d8:2", vehicle="A", target="B", situation="mutual")
    assert game["B"].wounds == {"Driver": "trapped + 2 damage"}
    assert "still trapped" in game.trail
