import pytest

from rules.table.commands.edit_form import boxes, changed_boxes
from rules.table.effects import effects
from rules.table.request import Viewer
from tests.game import Game

ANN = Viewer(seat=0)


def named(*names):
    game = Game("2300ad")
    for name in names:
        game.do("vehicle add", name=name, stats="speed=30 armor=9")
    return game


def changed(outcome):
    return {each["vehicle"] for each in outcome.diff.changes}


def test_an_exact_name_wins_and_an_ambiguous_one_lists_the_candidates():
    game = named("Truck 10", "Truck 1")
    assert changed(game.do("speed", vehicle="truck 1", to="5")) == {"Truck 1"}
    assert "Truck 10 or Truck 1" in game.refusal("speed", vehicle="Tru", to="5")


def test_case_and_stray_spaces_make_no_other_vehicle():
    game = named("War Rig ")
    assert changed(game.do("speed", vehicle="war  rig", to="5")) == {"War Rig"}
    assert "already" in game.refusal("vehicle add", name="WAR RIG")


def test_a_whole_name_beats_a_word_of_the_game_which_beats_a_prefix():
    game = named("Car", "wall", "Allard", "Truck, Red", "Truck", "Red")
    game.do("ram", "d10:1", vehicle="Car", target="wall")  # a wall proper needs no roll
    assert changed(game.do("vehicle set", vehicle="Truck, Red", stats="skill=1")) == {"Truck, Red"}
    both = game.do("vehicle set", vehicle="Red,Truck, Red, Car", stats="skill=2")
    assert changed(both) == {"Red", "Truck, Red", "Car"}
    assert len(changed(game.do("vehicle set", vehicle="all", stats="skill=3"))) == 6


def test_count_numbers_on_from_what_is_there():
    game = named("Bike 2")
    assert changed(game.do("vehicle add", name="Bike", count=3)) == {"Bike 1", "Bike 3", "Bike 4"}


def test_wrecked_picks_out_the_wrecks():
    game = named("A", "B", "C")
    game.set("A, C", "wrecked=yes")
    assert changed(game.do("vehicle remove", vehicle="wrecked")) == {"A", "C"}
    assert "No vehicle" in game.refusal("vehicle remove", vehicle="wrecked")


@pytest.mark.parametrize(
    ("options", "limit"),
    [({"name": "x" * 81}, "80"), ({"name": " "}, "name"), ({"name": "A", "count": 100}, "100")],
)
def test_limits_are_named(options, limit):
    assert limit in named("One").refusal("vehicle add", **options)


def test_speed_stops_at_the_top_speed_which_damage_lowers():
    game = Game("2300ad", Car="speed=300")
    game.set("Car", "mobility=5")
    game.do("speed", vehicle="Car", to="60 km/h")
    assert game["Car"].speed == 120
    assert "150" in game.refusal("speed", vehicle="Car", to="151")


def test_only_a_gm_can_overrule_the_top_speed_in_an_action():
    game = Game("2300ad", Car="speed=300")
    game.rule("players", "anyone")
    assert "top speed" in game.refusal("skid", ANN, vehicle="Car", speed="400")
    game.do("skid", "d10:9", vehicle="Car", speed="400")
    assert game["Car"].speed == 400


def test_a_players_shot_always_rolls_with_their_vehicle_and_its_only_weapon():
    game = Game("2300ad", Mine="weapons=Gun:1 attack=2", Foe="armor=9")
    assert "attacker" in game.refusal("vehicle-hit", ANN, target="Foe", damage="1")
    game.do("vehicle assign", vehicle="Mine", player=0)
    hit = game.do("vehicle-hit", "d10:4,9", ANN, target="Foe")
    assert hit.actor == game["Mine"].id
    game.set("Mine", "weapons=Gun:1, Laser:2")
    assert "Gun or Laser" in game.refusal("vehicle-hit", ANN, target="Foe")


def test_repair_mends_one_system_or_all():
    game = Game("2300ad", Car="")
    game.set("Car", "mobility=3 damage=total wrecked=yes wounds=Driver:dead")
    game.do("vehicle repair", vehicle="Car", system="mobility")
    assert (game["Car"].mobility, game["Car"].wrecked) == (10, True)
    game.do("vehicle repair", vehicle="Car")
    assert (game["Car"].damage, game["Car"].wrecked, game["Car"].wounds) == ("none", False, {})


def test_several_vehicles_cannot_be_given_one_name():
    assert "one at a time" in named("A", "B").refusal("vehicle set", vehicle="all", stats="name=C")


@pytest.mark.parametrize("stats", ["mobility-=2", "skill=1 mobility-=2", "mobility -= 2"])
def test_subtracting_from_a_stat_is_not_taken_for_setting_it(stats):
    assert "new value" in named("A").refusal("vehicle set", vehicle="A", stats=stats)


def test_a_change_to_one_of_a_list_names_its_stat():
    game = Game("hero", Ship="powers=Laser:60")
    lost = game.do("vehicle set", vehicle="Ship", stats="powers=none lost_powers=Laser:60")
    assert [text for _, text in effects(lost.diff)] == [
        "powers: Laser 60 → none",
        "lost_powers: Laser none → 60",
    ]


def test_a_blank_or_deleted_line_of_the_edit_form_is_no_change():
    car = named("Car")["Car"]
    assert changed_boxes(car, {"stats": boxes(car)["stats"].replace("armor=9", "")}) == {}
