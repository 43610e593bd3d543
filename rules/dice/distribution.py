"""In how many ways a handful of dice makes each total."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations_with_replacement

from rules.dice.pool import MOST_EXPLOSIONS, Dice, TensAndUnits

_MOST_STEPS = 500_000
_MOST_BYTES = 300_000


class TooManyWays(Exception):
    """Counting them would take longer than sampling."""


@lru_cache(maxsize=64)
def ways(dice: Dice) -> Mapping[int, int]:
    """In order of total."""
    if isinstance(dice, TensAndUnits):
        faces = range(1, dice.sides + 1)
        return {10 * tens + units: 1 for tens in faces for units in faces}
    die = _one_die(dice)
    totals = _summed(die, dice.count) if dice.kept == dice.count else _kept(die, dice)
    return dict(sorted(totals.items()))


def _standing_faces(dice: Dice) -> dict[int, int]:
    """The ways to each face, once any rerolls are over."""
    faces = range(1, dice.sides + 1)
    if dice.reroll and not dice.reroll_again:
        return {face: len(dice.reroll) + dice.sides * (face not in dice.reroll) for face in faces}
    return {face: 1 for face in faces if face not in dice.reroll}


def _one_die(dice: Dice) -> Counter[int]:
    explosions = MOST_EXPLOSIONS if dice.explode else 0
    totals_in_play = 1 + explosions * max(0, len(dice.exploding) - 1) // 10
    if dice.sides * max(1, explosions) * totals_in_play > _MOST_STEPS // 10:
        raise TooManyWays
    faces = _standing_faces(dice)
    all_ways = sum(faces.values())
    finished: Counter[int] = Counter()
    rolling = Counter({0: 1})
    for left in range(explosions, -1, -1):
        # A die that stops early stands for every way that the throws it is spared could go.
        spared = all_ways**left
        so_far, rolling = rolling, Counter()
        for total, total_ways in so_far.items():
            for face, face_ways in faces.items():
                if left and face in dice.exploding:
                    rolling[total + dice.score(face)] += total_ways * face_ways
                else:
                    finished[total + dice.score(face)] += total_ways * face_ways * spared
    return finished


def _summed(die: Counter[int], count: int) -> Counter[int]:
    """The die as one long number, with a digit for each value: its power holds the sum's ways."""
    if count == 1:
        return die
    low, high = min(die), max(die)
    width = (die.total() ** count).bit_length() // 8 + 1  # bytes enough that no digit carries
    places = (high - low) * count + 1
    if places * width > _MOST_BYTES:
        raise TooManyWays
    packed = b"".join(die[value].to_bytes(width, "little") for value in range(low, high + 1))
    power = (int.from_bytes(packed, "little") ** count).to_bytes(places * width, "little")
    digits = (
        int.from_bytes(power[at : at + width], "little") for at in range(0, len(power), width)
    )
    return Counter({total: each for total, each in enumerate(digits, low * count) if each})


def _kept(die: Counter[int], dice: Dice) -> Counter[int]:
    if math.comb(len(die) + dice.count - 1, dice.count) * dice.count > _MOST_STEPS:
        raise TooManyWays
    totals: Counter[int] = Counter()
    best_first = sorted(die, reverse=not dice.keep_lowest)
    for hand in combinations_with_replacement(best_first, dice.count):
        orders = math.factorial(dice.count) // math.prod(
            map(math.factorial, Counter(hand).values())
        )
        totals[sum(hand[: dice.kept])] += orders * math.prod(die[value] for value in hand)
    return totals
