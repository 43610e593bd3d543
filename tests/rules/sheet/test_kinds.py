from fractions import Fraction

import pytest

from rules.refusal import Refusal
from rules.sheet.kinds import FLAG, Amount, Crew, Labelled, OneOf, SomeOf, Text, whole

LENGTH = Amount(0, 5000, "m", {"metres": 1, "ft": Fraction("0.3")})
COLOUR = OneOf("red", "green", scarlet="red")
PAIRS = Labelled("Gun:1", 2)


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        (whole(1, 5), "1", 1),
        (whole(1, 5), "5", 5),
        (whole(1, 5000), "3,000", 3000),
        (Amount(0, 9), "1.250", Fraction("1.25")),
        (Amount(0, 9), "0.1234565", Fraction("0.123457")),
        (LENGTH, "3,000", 3000),
        (LENGTH, "2.5 M", Fraction("2.5")),
        (LENGTH, "2.5 metres", Fraction("2.5")),
        (LENGTH, "9 ft.", 3),
        (LENGTH, "0.5 ft", 0),
        (FLAG, "Yes", True),
        (FLAG, "off", False),
        (COLOUR, "Scarlet", "red"),
        (SomeOf(COLOUR), "green, scarlet, red", ("red", "green")),
        (SomeOf(COLOUR), "None", ()),
        (Text(3), "a\r\nb", "a\nb"),
        (Crew(), "0", 0),
        (Crew(), "25", 25),
        (Crew(), "x" * 80, ("x" * 80,)),
        (PAIRS, "Gun: 1, Big Gun:2d6", {"Gun": "1", "Big Gun": "2d6"}),
        (PAIRS, "none", {}),
    ],
)
def test_each_kind_reads_its_values(kind, typed, value):
    assert kind.parse(typed) == value


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        (whole(1, 5), "0", "whole number from 1 to 5"),
        (whole(1, 5), "6", "whole number from 1 to 5"),
        (whole(1, 5), "2.5", "whole number"),
        (LENGTH, "-1 ft", "a number from 0 to 5000"),
        (LENGTH, "3 kg", "can't read"),
        (FLAG, "maybe", "neither"),
        (COLOUR, "blue", "not a choice"),
        (Text(3), "abcd", "up to 3"),
        (Crew(), "26", "25"),
        (Crew(), "x" * 81, "80"),
        (Crew(), "Max, A:B", "colon"),
        (PAIRS, "Gun:", "colon"),
        (PAIRS, ":1", "colon"),
        (PAIRS, "A:1, B:1, C:1", "up to 2"),
        (PAIRS, "Gun:1, GUN:2", "twice"),
    ],
)
def test_each_kind_refuses_what_it_cannot_hold(kind, typed, cause):
    with pytest.raises(Refusal, match=cause):
        kind.parse(typed)
