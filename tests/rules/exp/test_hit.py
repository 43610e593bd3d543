from fractions import Fraction

import pytest

from rules.table.records import CheckOwed
from rules.table.request import Viewer
from tests.game import Game

CLASSIC, NEW = "exp-classic", "exp"
both = pytest.mark.parametrize("edition", [CLASSIC, NEW])
TRIVIAL = "d100:1,1"


def shoot(game, script, **options):
    return game.do(
        "vehicle-hit", script, **{"target": "T", "attacker": "A", "damage": "0"} | options
    )


def hit(game, script, damage="0", **options):
    return game.do("vehicle-hit", script, target="T", damage=damage, **options)


@pytest.mark.parametrize(
    ("edition", "attacker", "target", "weapon", "beats"),
    [
        (CLASSIC, "", "", "", 500),
        (CLASSIC, "", "speed=50", "", 750),
        (CLASSIC, "", "speed=50 skill=1", "", 800),
        (CLASSIC, "", "speed=50", "built-in", 550),
        (CLASSIC, "speed=50", "speed=50", "", 750),
        (CLASSIC, "speed=50", "speed=10 skill=1", "", 800),
        (CLASSIC, "speed=25", "", "", 575),
        (CLASSIC, "speed=20", "", "", 500),
        (CLASSIC, "speed=15", "", "", 500),
        (CLASSIC, "speed=25", "", "built-in", 500),
        (CLASSIC, "speed=25", "", "area, thrown", 625),
        (CLASSIC, "", "speed=30", "thrown", 650),
        (CLASSIC, "combat_skill=2 attack=100", "", "", 400),
        (NEW, "speed=30", "speed=50", "", 650),
        (NEW, "speed=50", "speed=30", "", 950),
        (NEW, "", "speed=21 skill=3", "", 710),
        (NEW, "speed=20", "speed=20", "melee", 500),
        (NEW, "speed=21", "speed=20", "", 815),
        (NEW, "speed=50", "speed=30", "built-in", 850),
        (NEW, "speed=30", "", "built-in", 650),
        (NEW, "speed=50 combat_skill=1", "speed=30", "built-in", 458),
        (NEW, "combat_skill=2", "speed=30", "area, thrown", 716),
    ],
)
def test_the_roll_must_exceed_the_adjusted_armour(edition, attacker, target, weapon, beats):
    game = Game(edition, A=attacker, T=target)
    assert "misses" in shoot(game, f"d1000:{beats}", situation=weapon).headline
    assert "hits" in shoot(game, f"d1000:{beats + 1} {TRIVIAL}", situation=weapon).headline


@both
def test_max_roll_caps_before_the_modifier_and_a_natural_990_always_hits(edition):
    game = Game(edition, A="attack=300 max_roll=500", T="")
    assert "misses" in shoot(game, "d1000:989").headline
    assert "hits" in shoot(game, f"d1000:200 {TRIVIAL}", modifier=1).headline
    assert "hits" in shoot(game, f"d1000:990 {TRIVIAL}", modifier=-900).headline


@pytest.mark.parametrize(
    ("edition", "attacker", "target", "options", "rule"),
    [
        (CLASSIC, "", "speed=21", {"situation": "melee"}, "20 h/u"),
        (CLASSIC, "speed=25", "speed=25", {"situation": "thrown"}, "20 h/u"),
        (NEW, "", "speed=21", {"situation": "thrown"}, "20 h/u"),
        (NEW, "speed=21 weapons=Club:1d6 melee", "", {"damage": "club"}, "20 h/u"),
        (NEW, "", "", {"situation": "aim engine"}, "combat_skill"),
        (NEW, "", "", {"occupant": "driver"}, "combat_skill"),
        (NEW, "combat_skill=1", "lacks=fuel", {"situation": "aim fuel"}, "no fuel"),
        (NEW, "", "", {"situation": "close range"}, "built-in"),
    ],
)
def test_what_an_edition_forbids(edition, attacker, target, options, rule):
    game = Game(edition, A=attacker, T=target)
    assert rule in game.refusal(
        "vehicle-hit", **{"target": "T", "attacker": "A", "damage": "1"} | options
    )


LOCATIONS = {1: "locomotion", 13: "cargo", 25: "engine", 37: "fuel", 49: "speed_system"}
LOCATIONS |= {61: "acceleration_system", 73: "steering", 85: "accessories"}


def damaged(outcome):
    return [each["stat"] for each in outcome.diff.changes]


@both
@pytest.mark.parametrize(("lowest", "system"), LOCATIONS.items())
def test_both_edges_of_every_location(edition, lowest, system):
    game = Game(edition, T="")
    assert damaged(hit(game, f"d100:{lowest},11")) == [system]
    assert damaged(hit(game, f"d100:{lowest + 11},11")) == [system]


@pytest.mark.parametrize(("edition", "first"), [(CLASSIC, 97), (NEW, 100)])
def test_on_the_referees_row_a_gm_picks(edition, first):
    game = Game(edition, T="lacks=fuel")
    assert damaged(hit(game, f"d100:{first - 1},11")) == ["accessories"]
    picks = [each for each in hit(game, f"d100:{first},61").offers if each.get("lasting")]
    assert len(picks) == 7 and len({each["group"] for each in picks}) == 1
    assert "Only a GM" in game.refusal(picks[0]["command"], Viewer(), **picks[0]["options"])
    game.press("Steering")
    assert game["T"].steering == 60


@both
@pytest.mark.parametrize(
    ("total", "left", "penalty"),
    [(1, 100, 0), (10, 100, 0), (11, 90, 3), (60, 90, 3), (61, 60, 6), (90, 60, 6)]
    + [(91, 30, 9), (99, 30, 9), (100, 1, 12)],
)
def test_both_edges_of_every_extent(edition, total, left, penalty):
    game = Game(edition, T="")
    hit(game, f"d100:37,{total}")
    assert game["T"].fuel == left
    owed = [each.penalty for each in game.records(CheckOwed)]
    assert owed == ([penalty] if penalty and edition == CLASSIC else [])


@both
def test_damage_adds_to_the_extent_unless_ruled_otherwise(edition):
    game = Game(edition, T="")
    hit(game, "d100:37,8", "15")
    assert game["T"].fuel == 90
    game.rule("damage_adds", "no")
    assert not damaged(hit(game, "d100:37,8", "15"))


@both
def test_damage_multiplies_exactly_until_the_system_is_disabled(edition):
    game = Game(edition, T="speed=20")
    seen = []
    for extent in (61, 61, 91, 11):
        hit(game, f"d100:1,{extent}")
        seen.append((game["T"].locomotion, game["T"].speed))
    assert seen == [(60, 12), (36, 8), (Fraction("10.8"), 3), (Fraction("9.72"), 0)]
    assert (game["T"].max_speed, game["T"].effective("handling")) == (20, 0)


def test_each_figure_takes_all_the_systems_that_feed_it():
    stats = "max_speed=100 acceleration=10 handling=10 range=100 capacity=10 locomotion=90 "
    stats += "engine=60 speed_system=50 acceleration_system=30 steering=60 fuel=10 cargo=9.9"
    machine = Game(NEW, T=stats)["T"]
    figures = ("max_speed", "acceleration", "handling", "range", "capacity")
    assert [machine.effective(each) for each in figures] == [27, 2, 6, 10, 0]


@pytest.mark.parametrize(
    ("edition", "lost"), [(CLASSIC, ("locomotion", "engine")), (NEW, ("locomotion",))]
)
def test_what_is_destroyed_needs_new_parts(edition, lost):
    game = Game(edition, T="fuel=50")
    hit(game, "d100:1,90", "10")
    assert game["T"].beyond_repair == lost
    assert "beyond repair" in game.refusal("vehicle repair", vehicle="T", system="locomotion")
    game.do("vehicle repair", vehicle="T")
    assert (game["T"].locomotion, game["T"].fuel) == (1, 100)
    game.set("T", "locomotion=50")
    game.do("vehicle repair", vehicle="T", system="locomotion")
    assert game["T"].locomotion == 100


def test_with_no_working_system_it_is_a_wreck():
    game = Game(
        NEW, T="lacks=locomotion,cargo,engine,speed,acceleration,steering,accessories fuel=11"
    )
    hit(game, "d100:1,37,11")
    assert game["T"].wrecked


@pytest.mark.parametrize(
    ("edition", "total", "left"), [(NEW, 20, 100), (NEW, 21, 90), (CLASSIC, 20, 90)]
)
def test_hardening_halves_the_extent_in_the_new_edition(edition, total, left):
    game = Game(edition, T="hardened=yes")
    hit(game, f"d100:37,{total - 5}", "5")
    assert game["T"].fuel == left


@both
def test_big_damage_splits_into_seventy_fives(edition):
    game = Game(edition, T="")
    hit(game, "d100:85,1", "230")
    game.rule("big_damage", "yes")
    hit(game, "d100:25,1,37,15,49,16,73,5", "230")
    machine = game["T"]
    assert (machine.engine, machine.fuel, machine.speed_system, machine.steering) == (
        60,
        60,
        30,
        100,
    )
    assert len(hit(game, "d100:61,1,61,1", "150").dice) == 4
    game.set("T", "hardened=yes")
    assert len(hit(game, "d100:61,1", "150").dice) == 2


def test_house_rules_for_missing_systems_and_thick_armour():
    game = Game(NEW, T="lacks=engine armor=700")
    assert damaged(hit(game, "d100:30,37,11")) == ["fuel"]
    game.rule("nearest_location", "yes")
    assert damaged(hit(game, "d100:30,11")) == ["cargo"]
    assert damaged(hit(game, "d100:31,11")) == ["fuel"]
    game.rule("armor_lowers_extent", "yes")
    assert not damaged(hit(game, "d100:37,30"))


@pytest.mark.parametrize(
    ("edition", "rolled", "aim", "system"),
    [
        (CLASSIC, 62, "speed", "speed_system"),
        (CLASSIC, 65, "steering", "acceleration_system"),
        (CLASSIC, 66, "steering", "steering"),
        (CLASSIC, 68, "speed_system", "acceleration_system"),
        (NEW, 61, "steering", "steering"),
        (NEW, 72, "locomotion", "speed_system"),
        (NEW, 100, "fuel", "accessories"),
    ],
)
def test_aiming_moves_the_location(edition, rolled, aim, system):
    game = Game(edition, A="attack=295 combat_skill=1", T="")
    assert damaged(shoot(game, f"d1000:900 d100:{rolled},11", situation=f"aim {aim}")) == [system]


@both
def test_a_cargo_hit_offers_an_attack_on_someone_aboard(edition):
    game = Game(edition, A="", T="crew=Max, Ann armor=700")
    shoot(game, "d1000:701 d100:13,1", damage="7")
    game.press("Attack an occupant", "d2:2 d1000:501")
    assert game["T"].wounds == {"Ann": "7 damage"}
    shoot(game, "d1000:701 d100:13,1", damage="5", situation="area")
    assert game["T"].wounds == {"Ann": "12 damage", "Max": "5 damage"}


def test_a_grenade_that_misses_lands_behind():
    game = Game(CLASSIC, A="speed=25", T="")
    shoot(game, "d1000:1", situation="area")
    assert "25 hexes behind" in game.trail


def test_a_chosen_occupant_takes_two_hits_and_a_miss_harms_nothing():
    game = Game(CLASSIC, A="combat_skill=1", T="speed=10 crew=Max, Ann armor=700")
    assert not damaged(shoot(game, "d1000:751,550", occupant="ann", damage="2d6"))
    assert damaged(shoot(game, "d1000:751,551 d6:3,4", occupant="driver", damage="2d6")) == [
        "wounds"
    ]
    assert game["T"].wounds == {"Max": "7 damage"}


def test_cargo_picked_by_the_referee_reaches_the_cabin_too():
    game = Game(CLASSIC, A="", T="")
    hit(game, "d100:98,1", "5", situation="area")
    game.press("Cargo")
    assert game["T"].wounds == {"Driver": "5 damage"}
    shoot(game, "d1000:900 d100:98,1")
    game.press("Cargo")
    assert game.offered == ["Attack an occupant"]


def test_a_wreck_owes_no_check():
    game = Game(CLASSIC, T="wrecked=yes")
    hit(game, "d100:40,50")
    assert not game.records(CheckOwed)
