import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.cup import Cup
from rules.dice.lookup import Lookup
from rules.dice.trail import Trail
from rules.dice.verdict import FAILURE, SUCCESS
from rules.refusal import Refusal
from rules.table.commands.free_roll import free_roll
from tests.game import Script


def rolled(expression, script="", typed=""):
    dice = Script(script)
    trail = Trail(Cup(dice, typed))
    trail.headline = free_roll(expression, trail)
    dice.finish()
    return trail


@pytest.mark.parametrize(
    ("expression", "script", "outcome"),
    [
        ("1D20+4", "d20:10", 14),
        ("d20", "d20:7", 7),
        ("1d20 -5", "d20:11", 6),
        ("25 - 3d6", "d6:1,2,3", 19),
        ("2d6 − 1", "d6:3,4", 6),
        ("2d6 × 3", "d6:3,4", 21),
        (" 2 D 6 X 3 ", "d6:3,4", 21),
        ("d%", "d100:100", 100),
        ("7 ÷ 2", "", 3),
        ("-7 / 2", "", -4),
        ("2 + 3 * 4", "", 14),
        ("10 - 3 - 2", "", 5),
        ("-(1d4 + 1) * -2", "d4:3", 8),
        ("4d6KH3", "d6:1,6,3,4", 13),
        ("2d20kl", "d20:15,4", 4),
        ("2d6!", "d6:6,6,1,2", 15),
        ("2d6!kh1", "d6:6,1,5", 7),
        ("d20+4 >= 15", "d20:11", SUCCESS),
        ("d20+4 ≥ 15", "d20:10", FAILURE),
        ("d6!=3", "d6:6", SUCCESS),
        ("d6! == 8", "d6:6,2", SUCCESS),
        ("d6 < d8", "d6:3 d8:3", FAILURE),
        ("d6 # 1d8 + fire", "d6:2", 2),
        ("(" * 20 + "1" + ")" * 20, "", 1),
        ("-" * 498 + "1", "", 1),
    ],
)
def test_expressions(expression, script, outcome):
    assert rolled(expression, script).outcome == outcome


def test_the_headline_has_the_label_and_the_total():
    assert rolled("2d6+1 # Spot", "d6:3,4").headline == "Spot: 8"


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
        ("2d6kh3", "Keep"),
        ("(1", "never closed"),
        ("1)", "never opened"),
        ("1+", "stops short"),
        ("*2", "missing"),
        ("1<2<3", "one comparison"),
        ("NaN", "can't read"),
        ("1e999", "can't read"),
        ("1d6 fire", "#"),
        ("# only", "Type some dice"),
        ("(" * 21 + "1" + ")" * 21, "20 levels"),
        ("1+" * 250 + "1", "500 characters"),
        ("999999999*999999999", "Totals go up to"),
    ],
)
def test_bad_expressions_name_their_cause(expression, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(expression)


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


def test_typed_faces_go_in_order_and_gaps_are_rolled():
    trail = rolled("5d6", "d6:1,2", typed="3, 4 ? 6")
    assert [(die.face, die.typed) for die in trail.cup.dealt] == [
        (3, True), (4, True), (1, False), (6, True), (2, False),
    ]  # fmt: skip
    assert trail.steps[0]["working"].count("✎") == 3


def test_faces_left_over_are_reported():
    trail = rolled("d6", typed="3 4 5")
    trail.report_left_over()
    assert trail.steps[-1]["working"] == "4, 5"


def test_zeros_read_as_on_real_dice():
    assert rolled("d10 + d100 + d1000 + d100", typed="0 00 000 07").outcome == 1117


@pytest.mark.parametrize("typed", ["7", "0", "-1", "x", "2.5", "²"])
def test_a_face_that_the_die_lacks_is_refused(typed):
    with pytest.raises(Refusal):
        rolled("d6", typed=typed)


@pytest.mark.parametrize("second_row", [(4, 6, "gap"), (2, 6, "overlap"), (3, 2, "backwards")])
def test_a_table_with_a_gap_or_overlap_cannot_be_built(second_row):
    with pytest.raises(ValueError, match=second_row[2]):
        Lookup("Test", (1, 2, "first"), second_row)
