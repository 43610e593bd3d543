from fractions import Fraction

import pytest

from rules.numbers import digits, half, nearest, read_number, rounded, show, signed, unambiguous
from rules.refusal import Refusal


@pytest.mark.parametrize(("number", "text"), [(6, "3"), (7, "Fraction(7, 2)")])
def test_a_half_is_exact_and_an_int_when_it_is_whole(number, text):
    assert repr(half(number)) == text


@pytest.mark.parametrize(
    ("number", "whole"), [("2.49", 2), ("2.5", 3), ("3.5", 4), ("-2.5", -2), ("-2.51", -3)]
)
def test_halves_round_up(number, whole):
    assert nearest(Fraction(number)) == whole


@pytest.mark.parametrize(("places", "result"), [(0, "1"), (1, "1.2"), (2, "1.25"), (4, "1.245")])
def test_rounding_to_decimal_places(places, result):
    assert rounded(Fraction("1.245"), places) == Fraction(result)


@pytest.mark.parametrize("text", ["12", "0.5", "-0.000000001", "1000000000000.000001"])
def test_digits_are_all_written_with_no_exponent(text):
    assert digits(Fraction(text)) == text


@pytest.mark.parametrize(
    ("number", "text"),
    [("1.234", "1.2340"), ("-1.234", "-1.2340"), ("0.125", "0.125"), ("1234.567", "1234.567")],
)
def test_a_decimal_that_looks_like_thousands_gains_a_zero(number, text):
    assert unambiguous(Fraction(number)) == text


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("0", "0"),
        ("100", "100"),
        ("-1", "−1"),
        ("1/2", "0.5"),
        ("-1/2", "−0.5"),
        ("1/3", "0.333"),
        ("2/3", "0.667"),
        ("0.0005", "0.001"),
        ("0.00049", "0"),
        ("9.9996", "10"),
        ("1234.05", "1234.05"),
    ],
)
def test_people_are_shown_three_decimal_places_at_most(number, text):
    assert show(Fraction(number)) == text


@pytest.mark.parametrize(("number", "text"), [(2, "+2"), (0, "+0"), (-2, "−2")])
def test_a_signed_number_always_has_its_sign(number, text):
    assert signed(number) == text


@pytest.mark.parametrize(
    ("typed", "large", "number", "unit"),
    [
        ("12", False, "12", ""),
        (" −2 ", False, "-2", ""),
        (".5", False, "0.5", ""),
        (",5", False, "0.5", ""),
        ("0,125", False, "0.125", ""),
        ("1.250", False, "1.25", ""),
        ("1.234,5", False, "1234.5", ""),
        ("1,234.5", False, "1234.5", ""),
        ("1,234,567", False, "1234567", ""),
        ("1'000", False, "1000", ""),
        ("60km/h", False, "60", "km/h"),
        ("3,000 kg", True, "3000", "kg"),
        ("1.250 km", True, "1.25", "km"),
    ],
)
def test_numbers_read_as_people_write_them(typed, large, number, unit):
    assert read_number(typed, large=large) == (Fraction(number), unit)


@pytest.mark.parametrize(
    ("typed", "large", "cause"),
    [
        ("", False, "not a number"),
        ("1 2", False, "not one number"),
        ("1.2.3", False, "not one number"),
        ("1,250", False, "thousands"),
        ("1.250", True, "thousands"),
        ("1,250 t", True, "thousands"),
    ],
)
def test_a_doubtful_number_is_refused(typed, large, cause):
    with pytest.raises(Refusal, match=cause):
        read_number(typed, large=large)


def test_what_rounds_to_nothing_has_no_minus():
    assert (show(Fraction("-0.0004")), show(Fraction("-0.0005"))) == ("0", "−0.001")
