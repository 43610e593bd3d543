import pytest

from rules.hero.engagement import Declaration, Engagement
from tests.rules.hero.duel import (
    ANN,
    PAIR,
    duel,
    hold_at,
)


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


@pytest.mark.parametrize(
    ("engagement", "line"),
    [
        (Engagement((1, 2), "dogfight"), "Dogfight: A and B"),
        (Engagement((1, 2), "intercept"), "Intercept: A and B, range 0 m"),
        (
            Engagement((1, 2), "dogfight", 50, "side on", 2, (1, 0), 3),
            "Dogfight: A and B, side on, B attacking, range 50 m, A has 1 of 3 escapes",
        ),
    ],
)
def test_its_line_on_the_roster(engagement, line):
    assert engagement.describe(["A", "B"]) == line


def test_its_end_names_both_sides():
    assert Engagement((1, 2), "dogfight").ended(["A", "B"]) == "The dogfight of A and B is over"


def test_a_gm_sees_who_has_declared_against_whom():
    assert Declaration((1, 2), "jink").describe(["A", "B"]) == "A has declared jink against B"
