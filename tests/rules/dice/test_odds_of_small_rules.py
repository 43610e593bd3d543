"""Odds of rules small enough to work out on paper."""

from fractions import Fraction

import pytest

from rules.dice import odds
from rules.dice.distribution import TooManyWays, ways
from rules.dice.odds import exact_odds, sampled_odds
from rules.dice.pool import Dice
from rules.dice.roller import Modifier, Question
from tests.game import Script

COIN, D3 = Dice(1, 2), Dice(1, 3)


def coin(roll):
    roll.settle(roll.total("Coin", COIN))


def plus_ten_but_never_13(roll):
    bonus = [Modifier("bonus", 10)]
    roll.settle(roll.ask(Question("", D3, bonus, int, lambda *_: "", again=lambda n: n == 13)))


def second_coin_on_a_two(roll):
    if roll.total("First", COIN) == 1:
        roll.settle(0)
    roll.passing("second coin")
    coin(roll)


@pytest.mark.parametrize(
    ("dice", "counts"),
    [
        (Dice(2, 3), {2: 1, 3: 2, 4: 3, 5: 2, 6: 1}),
        (Dice(2, 3, keep=1), {1: 1, 2: 3, 3: 5}),
        (Dice(2, 3, keep=1, keep_lowest=True), {1: 5, 2: 3, 3: 1}),
        (Dice(1, 3, scores=(0, 0, 5)), {0: 2, 5: 1}),
    ],
)
def test_ways_to_make_each_total(dice, counts):
    assert ways(dice) == counts


@pytest.mark.parametrize(
    "dice", [Dice(1, 60_000), Dice(1, 1100, explode=True), Dice(900, 6), Dice(20, 6, keep=3)]
)
def test_dice_with_too_many_ways_are_left_to_sampling(dice):
    with pytest.raises(TooManyWays):
        ways(dice)


@pytest.mark.parametrize(
    ("dice", "totals"), [(Dice(1, 1000), 1000), (Dice(100, 6), 501), (Dice(10, 6, keep=3), 16)]
)
def test_large_but_usual_dice_are_counted(dice, totals):
    assert len(ways(dice)) == totals


def test_an_answer_that_is_thrown_again_shares_its_chance_among_the_rest():
    assert exact_odds(plus_ten_but_never_13).chances == {11: 0.5, 12: 0.5}


def test_an_exploded_die_is_kept_as_one():
    found = exact_odds(lambda roll: roll.settle(roll.total("", Dice(2, 2, keep=1, explode=True))))
    assert (found.chances[1], found.chances[3]) == (Fraction(1, 4), Fraction(5, 16))


def test_a_row_on_the_way_is_counted_once():
    assert exact_odds(second_coin_on_a_two).on_the_way == {"second coin": 0.5}


def test_exact_odds_have_no_margin():
    assert exact_odds(coin).margin == 0


def test_dice_set_aside_make_no_branches_and_later_dice_do():
    def rule(roll):
        with roll.aside():
            assert roll.total("Colour", D3, Modifier("bonus", 10)) in {11, 12, 13}
        coin(roll)

    found = exact_odds(rule)
    assert (found.chances, found.runs) == ({1: 0.5, 2: 0.5}, 2)


def test_branches_that_merge_keep_their_chances_and_save_runs():
    def rule(roll):
        heads = 0
        for toss in range(10):
            heads += roll.total("Coin", COIN) == 2
            roll.merge((toss, heads))
        roll.settle(heads)

    found = exact_odds(rule)
    assert (found.chances[0], found.chances[5]) == (Fraction(1, 1024), Fraction(252, 1024))
    assert found.runs <= 121  # two for each of 55 states, and one for each of 11 ends


def test_a_part_neither_settles_nor_merges_nor_names_rows():
    def rule(roll):
        with roll.part():
            face = roll.total("Coin", COIN)
            roll.passing("inner row")
            roll.merge("inner state")
            roll.settle(0)
        roll.settle(face)

    found = exact_odds(rule)
    assert (found.chances, found.on_the_way) == ({1: 0.5, 2: 0.5}, {})


@pytest.mark.parametrize(("budget", "exact"), [(2, True), (1, False)])
def test_exact_odds_may_spend_their_whole_budget_and_no_more(budget, exact, monkeypatch):
    monkeypatch.setattr(odds, "MOST_BRANCHES", budget)
    assert (exact_odds(coin) is not None) is exact


def test_sampling_adds_modifiers_and_throws_again_as_play_does(monkeypatch):
    monkeypatch.setattr(odds, "SAMPLES", 4)
    dice = Script("first sample d3:1; second, thrown again d3:3,2; third d3:2; fourth d3:2")
    found = sampled_odds(plus_ten_but_never_13, dice)
    assert (found.chances, found.margin) == ({11: 0.25, 12: 0.75}, 0.49)


def test_sampling_gives_the_share_of_each_row_on_the_way(monkeypatch):
    monkeypatch.setattr(odds, "SAMPLES", 2)
    dice = Script("first sample d2:1; second sample d2:2; its second coin d2:1")
    assert sampled_odds(second_coin_on_a_two, dice).on_the_way == {"second coin": 0.5}


def two_handfuls(first, second):
    return lambda roll: roll.settle(roll.total("", first) + roll.total("", second))


@pytest.mark.parametrize(
    ("second", "outcome"), [(400, 1000), (401, odds.REFUSED), (10**8, odds.REFUSED)]
)
def test_both_methods_keep_to_the_limit_on_dice(second, outcome):
    rule = two_handfuls(Dice(600, 1), Dice(second, 1))
    assert exact_odds(rule).chances == {outcome: 1}
    assert sampled_odds(rule, lambda _: 1, lambda: True).chances == {outcome: 1}


def test_explosions_that_may_pass_the_limit_are_left_to_sampling():
    rule = two_handfuls(Dice(999, 1), Dice(1, 2, explode=True))
    assert exact_odds(rule) is None
    assert sampled_odds(rule, lambda sides: sides, lambda: True).chances == {odds.REFUSED: 1}
