from rules.common.verdicts import MISS, NO_HARM
from tests.game import Game

TO_MOBILITY = "where d10:4; row d10:7; severity d6:1,1,1"


def hit(script, damage="3", stats="", rules=(), **options):
    game = Game("2300ad", Car=f"speed=300 armor=1 crew=Max, Ann, Cy {stats}")
    for rule in rules:
        game.rule(rule, "yes")
    game.do("vehicle-hit", script, target="Car", damage=damage, **options)
    return game


def test_a_natural_one_misses():
    assert hit("to hit d10:1", attack=20).last.verdict == MISS


def test_a_shot_is_a_task_at_the_stated_difficulty():
    shot = {"damage": "1", "attack": 3, "situation": "difficult"}
    assert hit("to hit d10:6", **shot).last.verdict == MISS
    assert hit("to hit d10:6; where d10:4", modifier=1, **shot).last.verdict == NO_HARM


def test_damage_may_be_dice():
    assert hit(f"damage d6:2,1; {TO_MOBILITY}", damage="2d6+1")["Car"].mobility == 7


def test_a_destroyed_main_weapon_cannot_fire():
    game = Game("2300ad", Car="weapons=Gun:2 armament=total", Foe="")
    assert "destroyed" in game.refusal("vehicle-hit", target="Foe", attacker="Car")
