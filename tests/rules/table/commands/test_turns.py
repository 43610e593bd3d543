from rules.log.entry import Entry, content_of
from rules.log.undo import undo
from rules.table.request import Viewer
from tests.game import Game


def order(game, turns, script=""):
    names = [game.do("turn start", script).headline]
    names += [game.do("turn next").headline for _ in range(turns - 1)]
    return "".join(each.split("'s turn")[0][-1] for each in names)


def test_2300ad_acts_at_coolness_and_again_at_half():
    game = Game("2300ad", C="coolness=4", B="coolness=9", A="coolness=10")
    assert order(game, 7) == "ABABCCA"
    assert game.last.headline.startswith("Round 2")


def test_exp_rolls_each_round_and_only_the_new_edition_adds_level():
    for edition, first in (("exp", "BA"), ("exp-classic", "AB")):
        game = Game(edition, A="dex=12", B="dex=10 level=5")
        assert order(game, 2, "d20:10,10") == first
        assert ": B's turn" in game.do("turn next", "d20:1,20").headline


def test_hero_goes_by_segment_and_then_dex():
    game = Game("hero", A="spd=4 driver_spd=3 dex=10", B="spd=2 dex=20", C="spd=1", D="spd=0")
    assert order(game, 6) == "ABCABA"


def test_chaos_goes_by_initiative_and_wrecks_are_skipped():
    game = Game("chaos", C="initiative=1", A="initiative=3", B="initiative=2", D="wrecked=yes")
    assert order(game, 4) == "ABCA"
    game.set("A, B", "wrecked=yes")
    assert ": C's turn" in game.do("turn next").headline


def test_only_a_gm_or_the_current_player_passes_the_turn():
    game, ann = Game("chaos", A="initiative=2", B=""), Viewer(seat=0)
    game.do("vehicle assign", vehicle="A", player=0)
    assert "/turn start" in game.refusal("turn next")
    assert "Only a GM" in game.refusal("turn start", ann)
    game.do("turn start")
    game.do("turn next", by=ann)
    assert "whose turn" in game.refusal("turn next", ann)
    game.do("turn end")
    assert not game.scene.records


def test_a_hidden_vehicles_turn_is_told_to_gms_alone():
    game = Game("chaos", A="initiative=3", Ghost="initiative=2 hidden=yes", B="")
    game.do("turn start")
    passed = game.do("turn next")
    assert passed.secret and "Ghost" in passed.headline
    assert passed.aftermath["headline"] == "Round 1: B's turn"


def test_undoing_a_turn_that_passed_a_hidden_vehicle_is_announced():
    game = Game("chaos", A="initiative=3", Ghost="initiative=2 hidden=yes", B="")
    game.do("turn start")
    content = content_of(game.do("turn next"), game.rules, {}, time="", interaction_id=0, salt="")
    undone = undo(game.rules, game.scene, game.request("undo"), Entry(content, "", ""))
    assert undone.secret and undone.aftermath["headline"] == "Entry 5 is undone"


def test_two_phases_running_read_as_such():
    assert Game("hero", A="spd=4").do("turn start").headline.endswith("A's turn, then A again")
