from tests.game import Game


def turn_order(**vehicles):
    game = Game("2300ad", **vehicles)
    turns = game.rules.turn_order(None, list(game.scene.vehicles.values()))
    return [car.name for car, _ in turns]


def test_each_acts_at_its_coolness_and_again_at_half():
    order = turn_order(Elite="coolness=10", Calm="coolness=6", Green="coolness=4")
    assert order == ["Elite", "Calm", "Elite", "Green", "Calm", "Green"]  # 10 6 5 4 3 2


def test_the_cooler_wins_a_tie():
    order = turn_order(Green="coolness=4", Max="coolness=9")
    assert order == ["Max", "Max", "Green", "Green"]  # 9 4 4 2


def test_each_turn_is_labelled_with_its_initiative_and_half_rounds_down():
    game = Game("2300ad", Max="coolness=9")
    labels = [label for _, label in game.rules.turn_order(None, [game["Max"]])]
    assert labels == ["initiative 9", "initiative 4"]
