import pytest

from tests.game import Game


@pytest.mark.parametrize(
    ("typed", "speed"),
    [("+50", 250), ("-20", 180), ("− 20", 180), ("+10 km/h", 220), ("-10 km/h", 180), ("50", 50)],
)
def test_a_speed_with_a_sign_is_a_change(typed, speed):
    game = Game("2300ad", Car="speed=200 max_speed=300")
    game.do("speed", vehicle="Car", to=typed)
    assert game["Car"].speed == speed


@pytest.mark.parametrize(
    ("typed", "refusal"), [("-201", "200−201 = −1 is out of range"), ("+101", "top speed is 300")]
)
def test_the_speed_that_results_must_be_in_range(typed, refusal):
    game = Game("2300ad", Car="speed=200 max_speed=300")
    assert refusal in game.refusal("speed", vehicle="Car", to=typed)


def test_an_actions_speed_changes_once_and_not_again():
    game = Game("chaos", Car="speed=50 skill=7")
    game.do("skid", "driving d10:1", vehicle="Car", speed="-20")
    game.press("Again", "driving d10:1")
    assert game["Car"].speed == 30


def test_each_vehicle_of_a_list_is_changed_from_its_own_value():
    game = Game("hero", A="body=20 pd=5", B="body=10 pd=3")
    game.set("A, B", "body+=3 pd-=3")
    assert [(game[each].body, game[each].pd) for each in "AB"] == [(23, 2), (13, 0)]


@pytest.mark.parametrize(
    ("stats", "refusal"),
    [
        ("body=+3", "Did you mean body+=3, to change it by 3, or body=3, to set it?"),
        ("body=-3", "Did you mean body-=3"),
        ("body-=21", "A's body: 20−21 = −1 is out of range"),
        ("body+=0.5", "out of range"),
        ("body=3 body+=1", "given twice"),
        ("movement+=5", "A's movement is unset"),
        ("notes+=more", "are for numbers"),
        ("crew=+1", "A sign cannot change a crew"),
    ],
)
def test_a_change_that_is_unclear_or_impossible_is_refused(stats, refusal):
    assert refusal in Game("hero", A="body=20").refusal("vehicle set", vehicle="A", stats=stats)


def test_a_bonus_with_a_sign_is_a_value():
    game = Game("hero", A="attack=5")
    game.set("A", "attack=+3")
    assert game["A"].attack == 3


def test_a_cell_with_a_sign_is_a_value():
    game = Game("hero", A="body=20")
    row = {"place": "Row 2", "name": "A", "cells": [["body", "+3"]], "players": [], "faults": []}
    game.do("roster import", rows=[row])
    assert game["A"].body == 3


def test_a_new_vehicle_is_changed_from_its_template():
    game = Game("hero", Plain="body=+3")
    game.do("vehicle add", name="Tough", template="Car", stats="body+=3")
    assert (game["Plain"].body, game["Tough"].body, game["Tough"].max_body) == (3, 17, 17)
