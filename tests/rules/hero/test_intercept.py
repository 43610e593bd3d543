import pytest

from rules.hero.engagement import Engagement
from rules.hero.intercept import BECOMES_A_DOGFIGHT, ENDS, WAITS, at_range
from tests.rules.hero.duel import (
    ANN,
    BOB,
    PAIR,
    duel,
    engaged,
    hold_at,
    piloting,
    shots,
)


@pytest.mark.parametrize(
    ("maneuver", "reply", "distance"),
    [("close", "close", 700), ("close", "jink", 800), ("close", "disengage", 900)]
    + [("jink", "jink", 1000), ("disengage", "jink", 1200)],
)
def test_velocities_come_off_the_range(maneuver, reply, distance):
    game = duel()
    outcome = game.do("intercept", maneuver=maneuver, reply=reply, distance="1 km", **PAIR)
    assert (outcome.verdict, engaged(game).range) == (at_range(distance), distance)
    assert shots(game) == ["Laser", "Gun", "Cannon"]


def test_a_declaration_is_private_until_both_are_in():
    game = duel()
    first = game.do("intercept", by=ANN, maneuver="disengage", distance="1 km", **PAIR)
    assert first.verdict == WAITS
    assert first.secret and "disengage" not in str(first.aftermath)
    second = game.do("intercept", by=BOB, vehicle="B", opponent="A", maneuver="close")
    assert not second.secret and engaged(game).range == 1100


@pytest.mark.parametrize("option", [{"reply": "close"}, {"distance": "301"}])
def test_only_a_gm_speaks_for_both_sides_or_moves_the_range(option):
    game = duel()
    hold_at(game, "1 km")
    assert "Only a GM" in game.refusal("intercept", ANN, maneuver="close", **option, **PAIR)


def test_turns_stop_at_a_change_of_mode():
    game = duel()
    turns = game.do("intercept", maneuver="close", reply="close", distance="1250", turns=9, **PAIR)
    assert turns.verdict == BECOMES_A_DOGFIGHT
    assert (engaged(game).mode, engaged(game).range) == ("dogfight", 50)
    assert "/dogfight" in game.refusal("intercept", maneuver="close", **PAIR)


def test_it_ends_when_both_disengage():
    game = duel()
    outcome = game.do("intercept", maneuver="disengage", reply="disengage", distance="400", **PAIR)
    assert outcome.verdict == ENDS and not game.records(Engagement)


def test_it_ends_beyond_detection_range():
    game = duel()
    game.do("intercept", maneuver="disengage", reply="jink", distance="249800", **PAIR)
    assert engaged(game).range == 250_000
    assert game.press("Again").verdict == ENDS and not game.records(Engagement)


def test_it_starts_at_no_less_than_their_combined_max():
    game = duel()
    assert "MAX" in game.refusal("intercept", maneuver="close", distance="299", **PAIR)


def test_at_exactly_their_combined_max_it_is_still_an_intercept():
    game = duel()
    outcome = game.do("intercept", maneuver="close", reply="close", distance="600", **PAIR)
    assert (outcome.verdict, engaged(game).mode) == (at_range(300), "intercept")


def test_a_metre_within_their_combined_max_it_is_a_dogfight():
    game = duel()
    outcome = game.do("intercept", maneuver="close", reply="close", distance="599", **PAIR)
    assert (outcome.verdict, engaged(game).range) == (BECOMES_A_DOGFIGHT, 299)


def test_turns_go_on_from_exactly_their_combined_max_and_may_close_to_nothing():
    game = duel()
    game.do("intercept", maneuver="close", reply="close", distance="600", turns=2, **PAIR)
    assert (engaged(game).mode, engaged(game).range) == ("dogfight", 0)


@pytest.mark.parametrize(("distance", "turns"), [("249801", 1), ("249800", 2)])
def test_contact_is_lost_past_250_km(distance, turns):
    flight = {"maneuver": "disengage", "reply": "jink", "distance": distance, "turns": turns}
    assert duel().do("intercept", **flight, **PAIR).verdict == ENDS


def test_a_gm_can_turn_a_dogfight_into_an_intercept_by_giving_a_distance():
    game = duel()
    game.do("dogfight", piloting(9, 12), **PAIR)
    hold_at(game, "400")
    assert (engaged(game).mode, engaged(game).position) == ("intercept", "")


def test_up_to_a_hundred_turns_are_played_at_once():
    game = duel()
    flight = {"maneuver": "disengage", "reply": "jink", "distance": "400", **PAIR}
    assert game.do("intercept", turns=100, **flight).verdict == at_range(20_400)
    assert "1 to 100" in game.refusal("intercept", turns=101, **flight)


def test_several_turns_need_both_manoeuvres():
    assert "reply" in duel().refusal("intercept", maneuver="jink", distance="400", turns=2, **PAIR)


def test_the_trail_shows_each_velocity_coming_off_the_range():
    game = duel()
    game.do("intercept", maneuver="close", reply="disengage", distance="900", **PAIR)
    assert "900 −200 +100 = 800 m" in game.trail


@pytest.mark.parametrize(
    ("maneuver", "reply", "distance", "facings"),
    [("close", "close", 700, [0, 180]), ("disengage", "jink", 1200, [180, 90])],
)
def test_the_picture_shows_range_and_facing(maneuver, reply, distance, facings):
    picture = (
        duel().do("intercept", maneuver=maneuver, reply=reply, distance="1 km", **PAIR).picture
    )
    assert (picture["markers"], picture["facings"]) == ([["A", 0], ["B", distance]], facings)


@pytest.mark.parametrize(("times", "start"), [("2", 600), ("10", 3000), ("999", 250_000)])
def test_with_no_distance_it_starts_at_the_opening_range(times, start):
    game = duel()
    game.rule("opening_range", times)
    game.do("intercept", by=ANN, maneuver="close", **PAIR)
    assert engaged(game).range == start
