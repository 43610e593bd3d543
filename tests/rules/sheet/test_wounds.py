import pytest

from rules.sheet.wounds import Wound, read_wounds


@pytest.mark.parametrize(
    ("before", "wound", "after"),
    [
        ("", Wound("light", 1), [("light", 1)]),
        ("2 light + 1 serious", Wound("light", 3), [("serious", 1), ("light", 5)]),
        ("1 light", Wound("dead"), [("light", 1), ("dead", None)]),
        ("dead", Wound("dead"), [("dead", None)]),
        ("burnt", Wound("burnt", 2), [("burnt", None), ("burnt", 2)]),
    ],
)
def test_amounts_add_up_and_a_state_is_listed_once(before, wound, after):
    assert list(read_wounds(before).plus(wound).tally) == after


def test_a_counted_wound_is_not_a_state():
    wounds = read_wounds("2 light + dead")
    assert ("dead" in wounds, "light" in wounds) == (True, False)
