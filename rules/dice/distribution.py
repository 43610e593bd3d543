"""In how many ways a handful of dice makes each total."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations_with_replacement

from rules.dice.pool import MOST_EXPLOSIONS, Dice

_MOST_STEPS = 500_000


class TooManyWays(Exception):
    """Counting them would take longer than sampling."""


@lru_cache(maxsize=64)
def ways(dice: Dice) -> Mapping[int, int]:
    """In order of total."""
    die = _one_die(dice)
    totals = _summed(die, dice.count) if dice.keep is None else _kept(die, dice)
    return dict(sorted(totals.items()))


def _one_die(dice: Dice) -> Counter[int]:
    sides = dice.sides
    if sides * (MOST_EXPLOSIONS if dice.explode else 1) > _MOST_STEPS // 10:
        raise TooManyWays
    if not dice.explode:
        return Counter(dice.score(face) for face in range(1, sides + 1))
    die = Counter({sides * (MOST_EXPLOSIONS + 1): 1})
    for explosions in range(MOST_EXPLOSIONS + 1):
        for face in range(1, sides):
            die[explosions * sides + face] = sides ** (MOST_EXPLOSIONS - explosions)
    return die


def _summed(die: Counter[int], count: int) -> Counter[int]:
    if len(die) * (max(die) - min(die)) * count * (count - 1) // 2 > _MOST_STEPS:
        raise TooManyWays
    totals = Counter({0: 1})
    for _ in range(count):
        so_far, totals = totals, Counter()
        for total, total_ways in so_far.items():
            for value, value_ways in die.items():
                totals[total + value] += total_ways * value_ways
    return totals


def _kept(die: Counter[int], dice: Dice) -> Counter[int]:
    if math.comb(len(die) + dice.count - 1, dice.count) * dice.count > _MOST_STEPS:
        raise TooManyWays
    totals: Counter[int] = Counter()
    best_first = sorted(die, reverse=not dice.keep_lowest)
    for hand in combinations_with_replacement(best_first, dice.count):
        orders = math.factorial(dice.count) // math.prod(
            map(math.factorial, Counter(hand).values())
        )
        totals[sum(hand[: dice.keep])] += orders * math.prod(die[value] for value in hand)
    return totals
