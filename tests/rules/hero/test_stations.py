from rules.dice.verdict import FAILURE, SUCCESS
from rules.hero.boosts import Boost
from tests.rules.hero.duel import BOB, duel, work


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
