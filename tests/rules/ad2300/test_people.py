import pytest

from tests.game import Game

CREW_HIT = "where d10:4; row d10:9; severity d6:1,1,1"


def crewed(ann=""):
    game = Game("2300ad", Car="armor=1 rear_armor=3 crew=Max, Ann, Cy", Foe="")
    game.do("crew add", name="Max", stats="coolness=9")
    game.do("crew add", name="Ann", stats=ann or "coolness=5")
    return game


def test_an_occupant_is_a_level_harder():
    game, shot = crewed(), {"attacker": "Foe", "target": "Ann", "damage": "2"}
    assert game.do("vehicle-hit", "to hit d10:9", **shot).headline == "Foe misses Ann"
    game.do("vehicle-hit", "to hit d10:10; place d10:3", **shot)
    assert game.last.headline == "Foe hits Ann: seriously wounded"
    assert (game["Ann"].wounds, game["Car"].damage) == ({"Self": "1 serious"}, "none")


def test_the_face_that_is_hit_shields_an_occupant():
    outcome = crewed().do("vehicle-hit", target="Ann", damage="3", situation="rear")
    assert outcome.headline == "The shot hits Ann: stopped by Car's armour"


def test_both_the_hull_and_body_armour_come_off():
    game = crewed(ann="armor=0.7")
    game.do("vehicle-hit", "place d10:3; how bad d10:4", target="Ann", damage="2")
    assert game["Ann"].wounds == {"Self": "1 light"}


def test_body_armour_helps_against_a_shot_that_the_damage_table_sends():
    game = crewed()
    game.set("Max", "armor=1")
    game.do("vehicle-hit", CREW_HIT, target="Car", damage="2")
    assert not game["Max"].wounds


def test_inside_one_vehicle_a_shot_is_routine_and_meets_no_hull():
    game = crewed()
    game.do("vehicle-hit", "to hit d10:6; place d10:1", attacker="Max", target="Ann", damage="1")
    assert game.last.headline == "Max hits Ann: killed"


def test_an_extra_keeps_the_vehicles_coolness_whoever_drives():
    game = crewed()
    game.set("Car", "coolness=3")
    game.do("vehicle-hit", "place d10:3", target="Car", occupant="Cy", damage="2")
    assert game.last.headline == "The shot hits Cy: seriously wounded and down"


def test_an_extra_who_gets_out_takes_the_vehicles_coolness():
    game = crewed()
    game.set("Car", "coolness=3")
    game.do("crew leave", person="Cy")
    assert game["Cy"].coolness == 3


def test_the_dead_are_not_called_unhurt():
    outcome = crewed(ann="wounds=Self:dead").do("vehicle-hit", target="Ann", damage="5")
    assert outcome.headline == "The shot hits Ann: already dead"


def test_a_dead_driver_is_named_and_neither_drives_nor_shoots():
    game = Game("2300ad", Car="speed=300 armor=0.4", Foe="")
    game.do("vehicle-hit", f"{CREW_HIT}; place d10:1", target="Car", damage="3")
    assert game.last.headline == "The shot hits Car: the crew is hit (Car's driver killed)"
    assert "no able driver" in game.refusal("ram", vehicle="Car", target="Foe")
    assert "no able crew" in game.refusal("vehicle-hit", attacker="Car", target="Foe", damage="1")


@pytest.mark.parametrize(
    ("dpv", "place", "wound"),
    [("9", 4, "1 serious"), ("10", 4, "dead"), ("10", 5, "1 serious"), ("30", 1, "dead")],
)
def test_from_the_lethal_dpv_a_wound_is_a_level_worse(dpv, place, wound):
    game = Game("2300ad", Kafer="kind=pedestrian")
    game.do("vehicle-hit", f"place d10:{place}", target="Kafer", damage=dpv)
    assert game["Kafer"].wounds == {"Self": wound}


def test_a_table_sets_the_lethal_dpv():
    game = Game("2300ad", Kafer="kind=pedestrian")
    game.rule("lethal_dpv", "31")
    game.do("vehicle-hit", "place d10:4", target="Kafer", damage="30")
    assert game["Kafer"].wounds == {"Self": "1 serious"}
