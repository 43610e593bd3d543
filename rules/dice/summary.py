"""Odds boiled down to the few rows that are shown."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.dice.odds import Odds

_MOST_BANDS = 20
_RARE = 2000  # one in so many shows as under 0.1%


class Band(NamedTuple):
    lowest: int
    highest: int


@dataclass(frozen=True)
class Summary:
    named: dict[str, Fraction]  # the likeliest first
    totals: dict[Band, Fraction]  # the lowest first
    mean: float | None  # of the totals
    on_the_way: dict[str, Fraction]
    unit: str
    refusal: str
    samples: int  # none, where it is exact
    margin: float


def summarise(odds: Odds, most_rows: int) -> Summary:
    totals = {each: chance for each, chance in odds.chances.items() if isinstance(each, int)}
    named = [(str(each), chance) for each, chance in odds.chances.items() if each not in totals]
    # Whole numbers over one denominator add up many times faster than fractions do.
    out_of = math.lcm(*{chance.denominator for chance in totals.values()})
    ways = {
        total: chance.numerator * (out_of // chance.denominator) for total, chance in totals.items()
    }
    return Summary(
        named=dict(sorted(named, key=lambda row: (-row[1], row[0]))),
        totals={
            Band(band[0], band[-1]): Fraction(sum(ways[total] for total in band), out_of)
            for band in _bands(ways, most_rows)
        },
        mean=_mean(ways) if ways else None,
        on_the_way=odds.on_the_way,
        unit=odds.unit,
        refusal=odds.refusal,
        samples=0 if odds.exact else odds.runs,
        margin=odds.margin,
    )


def _mean(ways: Mapping[int, int]) -> float:
    return sum(total * count for total, count in ways.items()) / sum(ways.values())


def _bands(ways: Mapping[int, int], most_rows: int) -> list[list[int]]:
    """Each total; or, where they are many, even bands with the rare ends folded in."""
    ordered = sorted(ways)
    if len(ordered) <= most_rows:
        return [[total] for total in ordered]
    all_ways = sum(ways.values())
    low, high = (
        _past_the_rare(ordered, ways, all_ways),
        _past_the_rare(ordered[::-1], ways, all_ways),
    )
    width = math.ceil(Fraction(high - low + 1, min(most_rows, _MOST_BANDS)))
    bands: dict[int, list[int]] = defaultdict(list)
    for total in ordered:
        bands[(min(max(total, low), high) - low) // width].append(total)
    return list(bands.values())


def _past_the_rare(ordered: list[int], ways: Mapping[int, int], all_ways: int) -> int:
    so_far = 0
    for total in ordered:
        so_far += ways[total]
        if so_far * _RARE > all_ways:
            break
    return total
