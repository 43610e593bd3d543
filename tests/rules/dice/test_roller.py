import pytest

from rules.dice.cup import Cup
from rules.dice.lookup import Lookup
from rules.dice.pool import D6, D10, D20, D100, d6
from rules.dice.roller import Modifier
from rules.dice.trail import Trail
from tests.game import Script


def roller(script):
    return Trail(Cup(Script(script)))


def test_the_common_dice_are_what_their_names_say():
    assert list(map(str, (D6, D10, D20, D100, d6(3)))) == ["1d6", "1d10", "1d20", "1d100", "3d6"]


def test_a_total_adds_its_modifiers():
    assert roller("damage d6:3,4").total("Damage", d6(2), Modifier("a", 3), Modifier("b", -1)) == 9


def test_a_table_is_read_with_the_modifiers():
    table = Lookup("Mishap", (1, 3, "skid"), (4, 6, "spin"))
    assert roller("mishap d6:3").on(table, D6, Modifier("speed", 1)) == "spin"


@pytest.mark.parametrize(
    ("face", "bonus", "options", "passed"),
    [
        (5, 2, {}, True),
        (4, 2, {}, False),
        (1, 9, {}, True),
        (1, 9, {"fumble": 1}, False),
        (2, 9, {"fumble": 1}, True),
    ],
)
def test_reaching_the_target_passes_unless_the_die_fumbles(face, bonus, options, passed):
    roll = roller(f"task d10:{face}")
    assert roll.reach("Task", D10, 7, Modifier("skill", bonus), **options) is passed


@pytest.mark.parametrize(("face", "passed"), [(7, True), (8, False)])
def test_a_positive_modifier_helps_a_roll_under(face, passed):
    roll = roller(f"task d10:{face}")
    assert roll.stay_under("Task", D10, Modifier("skill", 5), Modifier("easy", 2)) is passed


def test_a_part_leaves_the_outcome_to_the_action_whose_first_word_counts():
    roll = roller("")
    with roll.part():
        roll.settle(1)
    roll.settle(2)
    roll.settle(3)
    assert roll.outcome == 2
