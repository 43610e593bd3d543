import pytest

from rules.common.chase import Chase
from rules.hero.boosts import Boost
from rules.hero.engagement import Engagement
from rules.table.request import Viewer
from tests.game import Game, faces

ANN, BOB = Viewer(seat=0), Viewer(seat=1)
PAIR = {"vehicle": "A", "opponent": "B"}


@pytest.fixture
def game():
    """A's MAX is 200, and B's 100."""
    ship = "kind=space piloting=12 pd=99"
    made = Game(
        "hero",
        A=f"{ship} spd=4 movement=50 weapons=Laser:1, Gun:2",
        B=f"{ship} spd=4 driver_spd=2 movement=50 speed=20 weapons=Cannon:1",
    )
    made.do("vehicle assign", vehicle="A", player=0)
    made.do("vehicle assign", vehicle="B", player=1)
    return made


def rolls(*totals):
    return " ".join(faces(total, 3) for total in totals)


def engaged(game):
    return game.records(Engagement)[0]


def shots(game):
    return [label for label in game.offered if ":" in label]


@pytest.mark.parametrize(
    ("totals", "position", "distance", "offered"),
    [
        ((13, 16), "neutral", 0, 0),
        ((9, 9), "neutral", 0, 0),
        ((12, 13), "head on", 50, 3),
        ((10, 12), "head on", 50, 3),
        ((9, 12), "side on", 50, 2),
        ((12, 8), "side on", 20, 1),
        ((10, 15), "tail chase", 50, 2),
    ],
)
def test_the_margins_give_the_position(game, totals, position, distance, offered):
    game.do("dogfight", rolls(*totals), **PAIR)
    assert (engaged(game).position, engaged(game).range, len(shots(game))) == (
        position,
        distance,
        offered,
    )


def test_the_bands_are_a_house_rule_and_only_the_attacker_fires(game):
    game.rule("dogfight_bands", "1-1, 2-2, 3+")
    game.do("dogfight", rolls(9, 12), **PAIR)
    assert engaged(game).position == "tail chase"
    game.press("Laser", rolls(5))
    assert "−6 at 50 m" in game.trail
    assert "no shot" in game.refusal("vehicle-hit", BOB, target="A")


def test_escapes_add_up_until_the_dogfight_becomes_an_intercept(game):
    game.do("escape", f"d6:3 {rolls(10, 10)}", vehicle="A", pursuer="B")
    game.do("escape", rolls(13, 8), vehicle="A")
    assert (engaged(game).escapes, engaged(game).attacker) == ((1, 0), game["B"].id)
    game.do("escape", rolls(16, 13), vehicle="A")
    game.do("escape", rolls(9, 10), vehicle="A")
    assert (engaged(game).mode, engaged(game).range) == ("intercept", 300)
    assert "/intercept" in game.refusal("dogfight", **PAIR)
    assert game.do("escape", vehicle="A").secret
    game.do("intercept", vehicle="B", opponent="A", maneuver="close")
    assert engaged(game).range == 400


def test_a_situation_sets_the_escapes_needed(game):
    game.do("escape", rolls(9, 10), vehicle="A", pursuer="B", situation="1 escape")
    assert engaged(game).mode == "intercept"


@pytest.mark.parametrize(
    ("maneuver", "reply", "distance"),
    [("close", "close", 700), ("close", "jink", 800), ("close", "disengage", 900)]
    + [("jink", "jink", 1000), ("disengage", "jink", 1200)],
)
def test_velocities_come_off_the_range(game, maneuver, reply, distance):
    game.do("intercept", maneuver=maneuver, reply=reply, distance="1 km", **PAIR)
    assert (engaged(game).range, len(shots(game))) == (distance, 3)


def test_a_declaration_is_private_until_both_are_in(game):
    first = game.do("intercept", by=ANN, maneuver="disengage", distance="1 km", **PAIR)
    assert first.secret and "disengage" not in str(first.aftermath)
    second = game.do("intercept", by=BOB, vehicle="B", opponent="A", maneuver="close")
    assert not second.secret and engaged(game).range == 1100
    assert "Only a GM" in game.refusal("intercept", ANN, maneuver="close", reply="close", **PAIR)
    assert "Only a GM" in game.refusal("intercept", ANN, maneuver="close", distance="301", **PAIR)


def test_turns_stop_at_a_change_of_mode(game):
    game.do("intercept", maneuver="close", reply="close", distance="1200", turns=9, **PAIR)
    assert (engaged(game).mode, engaged(game).range) == ("dogfight", 0)
    assert "Turn 4" in game.trail and "Turn 5" not in game.trail
    assert "/dogfight" in game.refusal("intercept", maneuver="close", **PAIR)


def test_three_ways_for_an_intercept_to_end(game):
    game.do("intercept", maneuver="disengage", reply="disengage", distance="400", **PAIR)
    assert not game.records(Engagement)
    game.do("intercept", maneuver="disengage", reply="jink", distance="249800", **PAIR)
    assert engaged(game).range == 250_000
    game.press("Again")
    assert not game.records(Engagement)
    game.do("intercept", maneuver="jink", reply="jink", distance="400", **PAIR)
    game.press("End engagement")
    assert not game.records(Engagement)
    assert "distance" in game.refusal("intercept", maneuver="close", **PAIR)
    assert "MAX" in game.refusal("intercept", maneuver="close", distance="299", **PAIR)


def test_each_weapon_fires_once_an_intercept_turn(game):
    turn = {"maneuver": "jink", "reply": "jink", "distance": "400", **PAIR}
    old_offer = game.do("intercept", **turn).offers[0]
    game.press("Laser", rolls(9))
    assert "once" in game.refusal("vehicle-hit", ANN, target="B", damage="Laser")
    game.do("vehicle-hit", rolls(9), ANN, target="B", damage="Gun")
    game.do("intercept", **turn)
    assert "expired" in game.refusal("vehicle-hit", **old_offer["options"])
    game.do("vehicle-hit", rolls(9), ANN, target="B", damage="Laser")


@pytest.mark.parametrize(
    ("totals", "gaps"),
    [((9, 10), [130]), ((10, 9), [80]), ((9, 9), [100]), ((12, 17), [100]), ((6, 11), [])],
)
def test_a_driving_contest(totals, gaps):
    game = Game("hero", A="movement=30", B="movement=20")
    game.do("escape", rolls(*totals), vehicle="A", pursuer="B")
    assert [each.gap for each in game.records(Chase)] == gaps


def test_unmapped_makes_a_contest_in_space(game):
    game.do("escape", rolls(9, 10), vehicle="A", pursuer="B", situation="unmapped")
    assert game.records(Chase) and not game.records(Engagement)


def work(game, action, total=9, **options):
    return game.do("station", rolls(total), ANN, vehicle="A", action=action, **options)


def test_each_station_effect_lasts_for_one_use(game):
    work(game, "lock on", target="B")
    work(game, "push lasers")
    game.do("vehicle-hit", f"{rolls(13)} d6:6,6", attacker="A", target="B", damage="1")
    assert "5 BODY" in game.trail
    work(game, "ecm")
    assert "misses" in game.do("vehicle-hit", rolls(10), attacker="B", target="A").headline
    work(game, "assist piloting", 6)
    assert "keeps" in game.do("skid", rolls(15), vehicle="A").headline
    work(game, "push engines")
    game.do("intercept", maneuver="close", reply="jink", distance="1000", turns=2, **PAIR)
    assert engaged(game).range == 1000 - 240 - 200
    work(game, "ecm", 12)
    assert not game.records(Boost)


def test_each_players_skill_is_remembered_by_station(game):
    game.do("vehicle assign", vehicle="A", player=1)
    assert "margin of 5" in work(game, "jam", skill="14").headline
    assert "margin of 5" in work(game, "falsify").headline
    assert "margin of 2" in work(game, "scan").headline
    assert "margin of 2" in game.do("station", rolls(9), BOB, vehicle="A", action="jam").headline


def test_a_scan_reveals_a_hidden_vehicle_only_if_it_succeeds(game):
    game.set("B", "hidden=yes")
    failed = work(game, "scan", 12)
    assert not failed.secret and failed.vehicles == [game["A"].id]
    assert not work(game, "scan").secret and not game["B"].hidden
