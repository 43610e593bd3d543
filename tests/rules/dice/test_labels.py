import pytest

from rules.refusal import Refusal
from tests.rules.dice.rolling import rolled


@pytest.mark.parametrize(
    "label",
    ["axe", "kick", "xbow", "damage", "eel", "fire", "(axe)", "🔥", "I hit", "DC 15", "攻撃"],
)
@pytest.mark.parametrize(("dice", "total"), [("1d20", 5), ("1d20+7", 12)])
def test_words_after_the_dice_change_nothing(dice, total, label):
    assert rolled(f"{dice} {label}", "roll d20:5").headline == f"{dice} {label}: {total}"


def test_a_part_keeps_its_label_in_the_trail():
    trail = rolled("2d6[Fire]+1 [+1 sword]", "roll d6:3,4")
    assert trail.steps[-1]["working"] == "7 [Fire] + 1 [+1 sword] = 8"


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1d20+5 adv", "2d20kh1"),
        ("1d20[dis]", "2d20kl1"),
        ("1d8 fire + 1d6", "dice that would not be rolled"),
        ("2[d6]", "dice that would not be rolled"),
        ("d20 axe +2", "arithmetic"),
        ("d20 axe-2", "arithmetic"),
        ("d20 axe >= 15", "arithmetic"),
        ("d20 plus 2", "arithmetic"),
        ("2d20+5 kh1", "“kh1” as a dice modifier"),
        ("2d20 axe KL", "“KL” as a dice modifier"),
        ("4d6 drop lowest", "“drop” as a dice modifier"),
        ("4d6 r1b1", "“r1b1” as a dice modifier"),
        ("5d10 t 7", "“t” as a dice modifier"),
        ("4d6 ! Hello", "“!” could change the dice"),
        ("2d6 ➕ 3", "can't read"),
    ],
)
def test_words_that_could_change_the_roll_are_not_taken_for_a_label(expression, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(expression)
