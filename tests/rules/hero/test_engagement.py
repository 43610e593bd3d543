from rules.hero.engagement import Engagement
from tests.rules.hero.duel import ANN, PAIR, duel, hold_at


def test_a_gm_ends_it_with_a_button():
    game = duel()
    hold_at(game, "400")
    game.press("End engagement")
    assert not game.records(Engagement)


def test_a_player_cannot_end_it():
    game = duel()
    hold_at(game, "400")
    assert "Only a GM" in game.refusal("end engagement", ANN, **PAIR)


def test_a_shot_offered_in_an_earlier_turn_has_expired():
    game = duel()
    old_offer = hold_at(game, "400").offers[0]
    hold_at(game, "400")
    assert "expired" in game.refusal("vehicle-hit", **old_offer["options"])
