import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.cup import Cup
from rules.dice.grammar import parse
from rules.dice.trail import Trail
from rules.dice.verdict import FAILURE, SUCCESS
from rules.refusal import Refusal
from rules.table.commands.free_roll import free_roll
from tests.game import Script


def rolled(expression, script=""):
    dice = Script(script)
    trail = Trail(Cup(dice))
    trail.headline = free_roll(expression, trail)
    dice.finish()
    return trail


@pytest.mark.parametrize(
    ("expression", "script", "outcome"),
    [
        ("1D20+4", "roll d20:10", 14),
        ("d20", "roll d20:7", 7),
        ("1d20 -5", "roll d20:11", 6),
        ("25 - 3d6", "roll d6:1,2,3", 19),
        ("2d6 − 1", "roll d6:3,4", 6),
        ("2d6 × 3", "roll d6:3,4", 21),
        (" 2 D 6 X 3 ", "roll d6:3,4", 21),
        ("d%", "roll d100:100", 100),
        ("7 ÷ 2", "", 3),
        ("-7 / 2", "", -4),
        ("2 + 3 * 4", "", 14),
        ("10 - 3 - 2", "", 5),
        ("-(1d4 + 1) * -2", "roll d4:3", 8),
        ("4d6KH3", "roll d6:1,6,3,4", 13),
        ("2d20kl", "roll d20:15,4", 4),
        ("2d6!", "first die d6:6,6,1; second d6:2", 15),
        ("2d6!kh1", "first die d6:6,1; second d6:5", 7),
        ("d20+4 >= 15", "roll d20:11", SUCCESS),
        ("d20+4 ≥ 15", "roll d20:10", FAILURE),
        ("d6!=3", "roll d6:6", SUCCESS),
        ("d6! == 8", "roll d6:6; explosion d6:2", SUCCESS),
        ("d6 < d8", "left d6:3; right d8:3", FAILURE),
        ("d6 # 1d8 + fire", "roll d6:2", 2),
        ("(" * 20 + "1" + ")" * 20, "", 1),
        ("(1)+" * 21 + "1", "", 22),
        ("-" * 499 + "1", "", -1),
        ("--1", "", 1),
        ("d1", "roll d1:1", 1),
        ("d1000000", "roll d1000000:5", 5),
        ("2d6kh2", "roll d6:3,4", 7),
        ("2d6kh1!", "first die d6:6,1; second d6:5", 7),
        ("1000000000000000 + 0", "", 1_000_000_000_000_000),
        ("3 <= 3", "", SUCCESS),
        ("3 > 3", "", FAILURE),
    ],
)
def test_an_expression_gives_its_total_or_verdict(expression, script, outcome):
    assert rolled(expression, script).outcome == outcome


def test_the_headline_has_the_label_and_the_total():
    assert rolled("2d6+1 # Spot", "roll d6:3,4").headline == "Spot: 8"


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1d6 1d20", "operator"),
        ("2(3)", "operator"),
        ("1d0", "sides"),
        ("0d6", "at least one"),
        ("1/0", "zero"),
        ("1d1!", "explode"),
        ("5000d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("2d6kh0", "Keep"),
        ("d1000001", "sides"),
        ("1001d1", "1,000 dice"),
        ("1000000000000001", "go up to"),
        ("1000000000000000 + 1", "Totals go up to"),
        ("(1", "never closed"),
        ("1)", "never opened"),
        ("1+", "stops short"),
        ("*2", "missing"),
        ("1<2<3", "one comparison"),
        ("NaN", "can't read"),
        ("1e999", "can't read"),
        ("# only", "Type some dice"),
        ("(" * 21 + "1" + ")" * 21, "20 levels"),
        ("(1)+" + "(" * 21 + "1" + ")" * 21, "20 levels"),
        ("1+" * 250 + "1", "500 characters"),
        ("999999999*999999999", "Totals go up to"),
    ],
)
def test_bad_expressions_name_their_cause(expression, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(expression)


def test_a_thousand_dice_can_be_rolled():
    assert rolled("1000d2", "roll d2:" + "1," * 999 + "2").outcome == 1001


def test_a_die_explodes_fifty_times_at_most():
    assert rolled("d2!", "roll d2:2; explosions d2:" + "2," * 49 + "2").outcome == 102


def test_the_parser_itself_refuses_text_over_the_limit():
    with pytest.raises(Refusal, match="500 characters"):
        parse("-" * 500 + "1")


def test_explosions_count_towards_the_limit():
    with pytest.raises(Refusal, match="1,000 dice"):
        free_roll("100d2!", Trail(Cup(lambda sides: sides)))


@given(st.text("0123456789dDkhl!%+-*/()<>= #½.normalki", max_size=14) | st.text(max_size=8))
def test_any_text_gives_a_result_or_a_refusal(text):
    generator = random.Random(1)
    try:
        answer = free_roll(text, Trail(Cup(lambda sides: generator.randint(1, sides))))
    except Refusal as refusal:
        answer = str(refusal)
    assert answer
