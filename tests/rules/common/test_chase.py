from rules.common.chase import Chase
from tests.game import Game


def gaps(game):
    return {game.scene.names(each)[1]: each.gap for each in game.records(Chase)}


def test_each_gap_grows_by_the_difference_in_movement():
    game = Game("2300ad", Fox="speed=200", Slow="speed=150", Quick="speed=230")
    game.do("escape", vehicle="Fox", pursuer="Slow, Quick")
    assert gaps(game) == {"Slow": 150, "Quick": 70}
    game.do("escape", vehicle="Fox")
    assert gaps(game) == {"Slow": 200, "Quick": 40}


def test_a_pursuer_that_overtakes_has_caught_up_and_play_goes_on():
    game = Game("2300ad", Fox="speed=100 max_speed=400", Hound="speed=300")
    assert "caught" in game.do("escape", vehicle="Fox", pursuer="Hound").headline
    assert gaps(game) == {"Hound": 0}
    assert [each.name for each in game.scene.vehicles.values()] == ["Fox", "Hound"]
    game.do("escape", vehicle="Fox", speed="350")
    assert gaps(game) == {"Hound": 50}


def test_a_pursuer_is_shaken_off_at_exactly_the_escape_distance():
    game = Game("2300ad", Fox="speed=101", Hound="speed=100")
    game.do("escape", vehicle="Fox", pursuer="Hound", distance="998")
    assert gaps(game) == {"Hound": 999}
    assert "escapes" in game.press("Again").headline
    assert gaps(game) == {} and not game.offered
    game.rule("escape_distance", "2 km")
    game.do("escape", vehicle="Fox", pursuer="Hound", distance="1 km")
    assert gaps(game) == {"Hound": 1001}


def test_in_a_race_the_lead_can_change_hands():
    game = Game("2300ad", A="speed=30", B="speed=50")
    race = game.do("escape", vehicle="A", pursuer="B", distance="0", situation="race")
    assert (gaps(game), race.headline) == ({"B": -20}, "B leads by 20 m")


def test_each_side_rolls_the_manoeuvre_in_its_own_situation():
    game = Game("2300ad", Fox="speed=200", Hound="speed=200")
    options = {"maneuver": "routine", "modifier": 1, "pursuer_situation": "slick"}
    game.do("escape", "d10:5,9 d6:1,1", vehicle="Fox", pursuer="Hound", **options)
    assert gaps(game) == {"Hound": 200}


def test_a_wreck_or_a_removal_ends_its_chase():
    game = Game("2300ad", Fox="speed=1", A="speed=1", B="speed=1")
    game.do("escape", vehicle="Fox", pursuer="A, B")
    game.set("A", "wrecked=yes")
    game.do("vehicle remove", vehicle="B")
    assert gaps(game) == {}
    assert "Name a pursuer" in game.refusal("escape", vehicle="Fox")
    assert "wrecked" in game.refusal("escape", vehicle="Fox", pursuer="A")
    assert "itself" in game.refusal("escape", vehicle="Fox", pursuer="Fox")


def test_racers_who_share_the_lead_are_level():
    game = Game("2300ad", A="speed=30", B="speed=50", C="speed=50")
    race = game.do("escape", vehicle="A", pursuer="B, C", distance="0", situation="race")
    assert race.headline == "B and C are level"
    assert game.do("escape", vehicle="A", speed="30").headline == "B and C are level"
    game.set("C", "speed=45")
    assert game.do("escape", vehicle="A").headline == "B leads by 5 m"
