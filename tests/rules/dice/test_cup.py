import pytest

from rules.dice.cup import Cup, Die
from rules.refusal import Refusal
from tests.game import Script


def test_typed_faces_go_in_order_and_gaps_are_rolled():
    cup = Cup(Script("for the ? d6:1; past the last typed d6:2"), "3, 4 ? 6")
    for _ in range(5):
        cup.deal(6)
    assert cup.dealt == [
        Die(6, 3, typed=True),
        Die(6, 4, typed=True),
        Die(6, 1, typed=False),
        Die(6, 6, typed=True),
        Die(6, 2, typed=False),
    ]


@pytest.mark.parametrize(
    ("typed", "sides", "face"),
    [("0", 10, 10), ("00", 100, 100), ("000", 1000, 1000), ("07", 100, 7), ("1", 10, 1)],
)
def test_zeros_read_as_on_real_dice(typed, sides, face):
    assert Cup(Script(""), typed).deal(sides) == face


@pytest.mark.parametrize("typed", ["7", "0", "-1", "x", "2.5", "²"])
def test_a_face_that_the_die_lacks_is_refused(typed):
    with pytest.raises(Refusal, match=r"has no|not a die face"):
        Cup(Script(""), typed).deal(6)


def test_the_refusal_says_which_die_is_wrong():
    cup = Cup(Script(""), "3 7")
    cup.deal(6)
    with pytest.raises(Refusal, match="number 2 "):
        cup.deal(6)


def test_a_cup_deals_a_thousand_dice_and_no_more():
    cup = Cup(Script(""), "1 " * 1000)
    for _ in range(1000):
        cup.deal(6)
    with pytest.raises(Refusal, match="1,000 dice"):
        cup.deal(6)


def test_more_than_a_thousand_typed_faces_are_refused():
    with pytest.raises(Refusal, match="1,000 dice"):
        Cup(Script(""), "1 " * 1001)
