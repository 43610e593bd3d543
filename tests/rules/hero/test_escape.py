import pytest

from rules.common.chase import Chase
from rules.hero.engagement import Engagement
from tests.game import Game
from tests.rules.hero.duel import (
    duel,
    engaged,
    hold_at,
    piloting,
)


@pytest.mark.parametrize(
    ("totals", "gaps"),
    [((9, 10), [130]), ((10, 9), [80]), ((9, 9), [100]), ((12, 17), [100]), ((6, 11), [])],
)
def test_a_driving_contest(totals, gaps):
    game = Game("hero", A="movement=30", B="movement=20")
    game.do("escape", piloting(*totals), vehicle="A", pursuer="B")
    assert [each.gap for each in game.records(Chase)] == gaps


def test_unmapped_makes_a_contest_in_space():
    game = duel()
    game.do("escape", piloting(9, 10), vehicle="A", pursuer="B", situation="unmapped")
    assert game.records(Chase) and not game.records(Engagement)


def test_in_an_intercept_it_declares_disengage():
    game = duel()
    hold_at(game, "300")
    assert game.do("escape", vehicle="A").secret
    game.do("intercept", vehicle="B", opponent="A", maneuver="close")
    assert engaged(game).range == 400
