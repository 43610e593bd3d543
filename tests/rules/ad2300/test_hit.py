import pytest

from tests.game import Game, faces


def hit(script, damage="3", stats="", rules=(), **options):
    game = Game("2300ad", Car=f"speed=300 armor=1 crew=Max, Ann, Cy {stats}")
    for rule in rules:
        game.rule(rule, "yes")
    game.do("vehicle-hit", script, target="Car", damage=damage, **options)
    return game["Car"]


ROWS = {
    **dict.fromkeys((1, 2), "nothing"),
    **dict.fromkeys((3, 4), "secondary"),
    **dict.fromkeys((5, 6, 14), "armament"),
    **dict.fromkeys((7, 8, 12), "mobility"),
    **{9: "one crew", 10: "two crew"},
    **dict.fromkeys((11, 13, 15, 16), "catastrophic"),
}


@pytest.mark.parametrize(("total", "row"), ROWS.items())
def test_every_row_of_the_damage_table(total, row):
    bonus = max(0, total - 10)
    rest = {"catastrophic": "", "one crew": "d6:4,4,4 d10:5", "two crew": "d6:4,4,4 d10:5,3"}
    car = hit(f"d10:4,{total - bonus} {rest.get(row, 'd6:4,4,4')}", damage=str(5 * bonus + 4))
    dead = dict.fromkeys(("Max", "Ann", "Cy"), "dead")
    expected = {
        "nothing": {"damage": "superficial"},
        "secondary": {"damage": "superficial", "secondary": "major", "failed_systems": 1},
        "armament": {"damage": "superficial", "armament": "major"},
        "mobility": {
            "damage": "major",
            "mobility": 0 if bonus else 7,
            "speed": 0 if bonus else 210,
        },
        "one crew": {"damage": "major", "wounds": {"Max": "1 light"}},
        "two crew": {"damage": "major", "wounds": {"Max": "1 light", "Ann": "1 serious"}},
        "catastrophic": {"damage": "total", "wrecked": True, "speed": 0, "wounds": dead},
    }[row]
    before = hit("", damage="0").stats()
    assert {name: now for name, now in car.stats().items() if now != before[name]} == expected


@pytest.mark.parametrize(
    ("total", "level", "weapon", "with_weapon"),
    [
        (3, "superficial", "minor", "none"),
        (6, "superficial", "minor", "none"),
        (7, "minor", "minor", "none"),
        (10, "minor", "minor", "none"),
        (11, "major", "major", "superficial"),
        (14, "major", "major", "superficial"),
        (15, "total", "total", "minor"),
        (18, "total", "total", "minor"),
    ],
)
def test_severity_bands(total, level, weapon, with_weapon):
    crewed = hit(f"d10:4,9 {faces(total, 3)} d10:5")
    assert (crewed.damage, crewed.wrecked) == (level, level == "total")
    armed = hit(f"d10:4,5 {faces(total, 3)}")
    assert (armed.armament, armed.damage) == (weapon, with_weapon)


def test_severity_is_capped_and_the_worst_level_is_kept():
    assert hit("d10:4,7 d6:6,6,6").damage == "major"
    assert hit("d10:4,1 d6:1,1,1", stats="damage=major").damage == "major"


def test_armour_equal_to_the_dpv_stops_it_but_the_suspension_has_half():
    assert hit("d10:4", damage="1").damage == "none"
    assert hit("d10:3,7 d6:1,1,1", damage="1").mobility == 9


def test_each_face_has_its_armour_and_above_or_below_rolls_no_suspension():
    assert hit("d10:4", stats="side_armor=3", situation="side").damage == "none"
    assert hit("d10:4,1 d6:1,1,1", stats="side_armor=3").damage == "superficial"
    assert hit("", damage="1", situation="from above").damage == "none"


def test_speed_falls_in_proportion_and_the_top_figure_stays():
    car = hit("d10:4,7 d6:1,1,1", damage="2.2", stats="mobility=7")
    assert (car.mobility, car.speed, car.max_speed) == (5, 214, 300)


@pytest.mark.parametrize(
    ("place", "full", "lesser"),
    [(1, "dead", "1 serious"), (2, "dead", "1 serious"), (3, "1 serious", "1 light")]
    + [(4, "1 serious", "1 light"), (5, "1 light", None), (10, "1 light", None)],
)
def test_wounds_by_location(place, full, lesser):
    crew_hit = f"d10:4,9 d6:1,1,1 d10:{place}"
    assert hit(crew_hit, damage="2").wounds["Max"] == full
    assert hit(f"{crew_hit},3", damage="1.3").wounds["Max"] == full
    assert hit(f"{crew_hit},4", damage="1.3").wounds.get("Max") == lesser


def test_wounds_add_up_and_the_dead_are_passed_over():
    car = hit("d10:4,9 d6:1,1,1 d10:5", stats="wounds=Max:dead, Ann:1 light")
    assert car.wounds == {"Max": "dead", "Ann": "2 light"}


def test_a_shot_is_a_task_that_a_natural_one_fails():
    assert hit("d10:1", attack=20).damage == "none"
    assert hit("d10:6", attack=3, situation="difficult").damage == "none"
    assert hit("d10:6,4,1 d6:1,1,1", attack=3, modifier=1, situation="difficult").damage != "none"


def test_damage_may_be_dice():
    assert hit("d6:2,1 d10:4,7 d6:1,1,1", damage="2d6+1").mobility == 7


def test_house_rules_soften_catastrophes_and_pick_the_victim():
    kind = hit("d10:4,10 d10:5,5,3", damage="5", rules=["kind_referee"])
    assert kind.wrecked and list(kind.wounds.values()) == ["1 light", "1 light", "1 serious"]
    rolled = hit("d10:4,10 d6:3,3,3", damage="5", rules=["catastrophic_roll"])
    assert (rolled.damage, rolled.wrecked, rolled.wounds) == ("minor", False, {})
    assert hit("d10:4,9 d6:1,1,1 d3:3 d10:5", rules=["random_crew"]).wounds == {"Cy": "1 light"}


def test_a_destroyed_main_weapon_cannot_fire():
    game = Game("2300ad", Car="weapons=Gun:2 armament=total", Foe="")
    assert "destroyed" in game.refusal("vehicle-hit", target="Foe", attacker="Car")
