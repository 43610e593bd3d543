import pytest

from tests.game import Game


@pytest.mark.parametrize(
    ("expression", "script", "result"),
    [
        ("3d6 normal", "damage d6:1,5,6", "12 STUN, 3 BODY"),
        ("1½D6+1 Normal", "damage d6:6; half die d6:5", "10 STUN, 3 BODY"),
        ("3½d6 killing", "BODY d6:2,3,4; half die d6:3; STUN multiplier d3:2", "22 STUN, 11 BODY"),
    ],
)
def test_roll_reports_stun_and_body_at_any_table(expression, script, result):
    assert Game("2300ad").do("roll", script, expression=expression).headline.endswith(result)
