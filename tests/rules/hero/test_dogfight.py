import pytest

from rules.common.chase import ESCAPES
from rules.hero.dogfight import NEITHER_ATTACKS, ONE_ESCAPE, attacks
from tests.rules.hero.duel import (
    PAIR,
    duel,
    engaged,
    piloting,
    shots,
)


@pytest.mark.parametrize(
    ("totals", "verdict", "distance", "offered"),
    [
        ((13, 16), NEITHER_ATTACKS, 0, []),
        ((9, 9), NEITHER_ATTACKS, 0, []),
        ((12, 13), attacks("A", "head on"), 50, ["Laser", "Gun", "Cannon"]),
        ((10, 12), attacks("A", "head on"), 50, ["Laser", "Gun", "Cannon"]),
        ((9, 12), attacks("A", "side on"), 50, ["Laser", "Gun"]),
        ((12, 8), attacks("B", "side on"), 20, ["Cannon"]),
        ((10, 15), attacks("A", "tail chase"), 50, ["Laser", "Gun"]),
    ],
)
def test_the_margins_give_the_position(totals, verdict, distance, offered):
    game = duel()
    assert game.do("dogfight", piloting(*totals), **PAIR).verdict == verdict
    assert (engaged(game).range, shots(game)) == (distance, offered)


def test_the_bands_are_a_house_rule():
    game = duel()
    game.rule("dogfight_bands", "1-1, 2-2, 3+")
    game.do("dogfight", piloting(9, 12), **PAIR)
    assert engaged(game).position == "tail chase"


def test_escapes_add_up_until_the_dogfight_becomes_an_intercept():
    game = duel()
    first = game.do("escape", f"escapes needed d6:3; {piloting(10, 10)}", vehicle="A", pursuer="B")
    assert first.verdict == ONE_ESCAPE
    game.do("escape", piloting(13, 8), vehicle="A")
    assert (engaged(game).escapes, engaged(game).attacker) == ((1, 0), game["B"].id)
    game.do("escape", piloting(16, 13), vehicle="A")
    assert game.do("escape", piloting(9, 10), vehicle="A").verdict == ESCAPES
    assert (engaged(game).mode, engaged(game).range) == ("intercept", 300)
    assert "/intercept" in game.refusal("dogfight", **PAIR)


def test_a_situation_sets_the_escapes_needed():
    game = duel()
    game.do("escape", piloting(9, 10), vehicle="A", pursuer="B", situation="1 escape")
    assert engaged(game).mode == "intercept"
