import pytest

from rules.refusal import Refusal
from tests.rules.dice.rolling import rolled


@pytest.mark.parametrize(
    ("expression", "script", "working"),
    [
        ("4d6dl1", "roll d6:1,6,3,4", "4d6dl1 (1, 6, 3, 4) = 13"),
        ("4d6d1", "roll d6:1,6,3,4", "4d6dl1 (1, 6, 3, 4) = 13"),
        ("4d6 d1", "roll d6:1,6,3,4", "4d6dl1 (1, 6, 3, 4) = 13"),
        ("5d10dh2", "roll d10:9,1,2,8,3", "5d10dh2 (9, 1, 2, 8, 3) = 6"),
        ("2d6ph1", "roll d6:2,5", "2d6dh1 (2, 5) = 2"),
        ("2d20kh5", "roll d20:3,4", "2d20kh5 (3, 4) = 7"),
        ("2d6r1", "first d6:1; reroll d6:1; second d6:4", "2d6ro=1 (1→1, 4) = 5"),
        ("d6r2", "roll d6:1; reroll d6:5", "1d6ro≤2 (1→5) = 5"),
        ("d6ro2", "roll d6:1", "1d6ro=2 (1)"),
        ("d6ir2", "roll d6:1; rerolls d6:2,3", "1d6rr≤2 (1→2→3) = 3"),
        ("d6rr<3", "roll d6:3", "1d6rr≤2 (3)"),
        ("2d6mi2", "roll d6:1,3", "2d6mi2 (1, 3) = 5"),
        ("2d10e8", "first d10:8,9,1; second d10:7", "2d10e≥8 (8, 9, 1, 7) = 25"),
        ("d10e>8", "roll d10:8", "1d10e≥9 (8)"),
        ("2d6 e6 k1", "first d6:6,1; second d6:5", "2d6!kh1 (6, 1, 5) = 7"),
        ("3d6cs>=4", "roll d6:3,4,6", "3d6cs≥4 (3, 4, 6) = 2"),
        ("d6cs<2", "roll d6:1", "1d6cs=1 (1) = 1"),
        ("3d10 t8 f1", "roll d10:1,1,8", "3d10cs≥8f=1 (1, 1, 8) = −1"),
        ("d10 t8 ie10", "roll d10:10; explosion d10:8", "1d10!cs≥8 (10, 8) = 2"),
        ("4dF", "roll d3:1,2,3,3", "4dF (−, 0, +, +) = 1"),
        ("d66", "tens d6:3; units d6:4", "d66 (3, 4) = 34"),
    ],
)
def test_the_trail_shows_every_face_and_how_the_dice_were_read(expression, script, working):
    assert [step["working"] for step in rolled(expression, script).steps] == [working]


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("2d6d8", "leaves none"),
        ("4d6kh3dl1", "only once"),
        ("3d10e8!", "only once"),
        ("3d6e7", "fits no face"),
        ("3d6e1", "explode for ever"),
        ("d6ir5e6", "explode for ever"),
        ("3d6ir6", "reroll for ever"),
        ("4d6kh2cs<3", "cannot keep or drop and also count"),
        ("4d6f1", "count those too"),
        ("4dF!", "Fate dice"),
        ("4d6ra1", "“ra1” as a dice modifier"),
        ("D66S", "“S” as a dice modifier"),
    ],
)
def test_a_modifier_that_cannot_apply_names_the_cause(expression, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(expression)
