from fractions import Fraction

from rules.dice.odds import Odds
from rules.dice.summary import summarise
from rules.dice.verdict import REFUSED


def summary(chances, most_rows):
    return summarise(Odds(chances, {}, "", 1, exact=True), most_rows)


def test_few_totals_have_a_row_each_and_the_mean_leaves_out_what_has_no_total():
    found = summary({4: Fraction(1, 6), 1: Fraction(1, 3), REFUSED: Fraction(1, 2)}, 2)
    assert list(found.totals.items()) == [((1, 1), Fraction(1, 3)), ((4, 4), Fraction(1, 6))]
    assert (found.named, found.mean) == ({"Cannot be rolled": 0.5}, 2)


def test_many_totals_go_in_even_bands_with_the_rare_ends_folded_in():
    usual = dict.fromkeys((1, 2, 3, 4), Fraction(2499, 10_000))
    rare = dict.fromkeys((-900, 900), Fraction(2, 10_000))
    assert summary(usual | rare, 2).totals == {(-900, 2): 0.5, (3, 900): 0.5}


def test_totals_that_are_all_rare_beside_other_outcomes_are_still_banded():
    rare = dict.fromkeys((1, 2, 3, 4), Fraction(1, 40_000))
    found = summary(rare | {REFUSED: Fraction(9999, 10_000)}, 2)
    assert found.totals == {(1, 2): Fraction(1, 20_000), (3, 4): Fraction(1, 20_000)}
