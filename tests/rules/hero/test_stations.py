import pytest

from rules.dice.verdict import FAILURE, SUCCESS
from rules.hero.boosts import Boost
from tests.rules.hero.duel import (
    BOB,
    duel,
    hold_at,
    work,
)


def test_a_failed_roll_readies_nothing():
    game = duel()
    assert work(game, "ecm", 12).verdict == FAILURE and not game.records(Boost)


def test_each_players_skill_is_remembered_by_station():
    game = duel()
    game.do("vehicle assign", vehicle="A", player=1)
    assert work(game, "jam", 14, skill="14").verdict == SUCCESS
    assert work(game, "falsify", 14).verdict == SUCCESS
    assert work(game, "scan", 12).verdict == FAILURE
    assert game.do("station", "skill d6:4,4,4", BOB, vehicle="A", action="jam").verdict == FAILURE


def test_jamming_tells_the_margin_to_beat():
    assert work(duel(), "jam", 9, skill="14").headline == "A's jam works, by a margin of 5"


def test_a_scan_reveals_a_hidden_vehicle_only_if_it_succeeds():
    game = duel()
    game.set("B", "hidden=yes")
    failed = work(game, "scan", 12)
    assert not failed.secret and failed.vehicles == [game["A"].id]
    assert not work(game, "scan").secret and not game["B"].hidden


@pytest.mark.parametrize(
    ("action", "amount"), [("ecm", 2), ("lock on", 2), ("push engines", 10), ("push lasers", 2)]
)
def test_the_size_of_each_effect(action, amount):
    game = duel()
    work(game, action, target="B")
    assert game.records(Boost)[0].amount == amount


@pytest.mark.parametrize(
    ("skill", "total", "amount"),
    [("11", 11, 1), ("11", 10, 1), ("11", 9, 2), ("11", 5, 4), ("0", 3, 1)],
)
def test_an_assist_is_one_and_one_more_for_each_two_of_margin(skill, total, amount):
    game = duel()
    work(game, "assist piloting", total, skill=skill)
    assert game.records(Boost)[0].amount == amount


@pytest.mark.parametrize(
    ("rule", "action"),
    [("ecm_bonus", "ecm"), ("lock_on_bonus", "lock on"), ("assist_bonus", "assist piloting")]
    + [("push_engines", "push engines"), ("push_lasers", "push lasers")],
)
def test_a_house_rule_can_take_an_effect_away(rule, action):
    game = duel()
    game.rule(rule, "0")
    work(game, action, 11, target="B")
    assert game.records(Boost)[0].amount == 0


def test_only_a_lock_is_tied_to_its_target():
    game = duel()
    work(game, "ecm", target="B")
    assert game.records(Boost)[0].vehicles == (game["A"].id,)


def test_a_scan_reveals_the_nearest_hidden_vehicle():
    game = duel()
    game.do("vehicle add", name="Far", stats="hidden=yes")
    hold_at(game, "400")
    game.set("B", "hidden=yes")
    work(game, "scan")
    assert (game["B"].hidden, game["Far"].hidden) == (False, True)


def test_odds_without_a_seat_borrow_nobodys_skill():
    game = duel()
    game.do("station", "skill d6:4,4,4", BOB, vehicle="B", action="jam", skill="14")
    assert game.do("station", "skill d6:4,4,4", vehicle="B", action="jam").verdict == FAILURE
