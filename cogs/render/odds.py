"""Each outcome's chance, with a bar."""

import math
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from cogs.render.message import Page
from cogs.render.text import Rich, bold, italic, line
from rules.dice.odds import Odds
from rules.numbers import nearest, show
from rules.sheet.vehicle import bar
from rules.table.request import Request
from rules.words import clip

_MOST_ROWS = 36
_RARE = Fraction(1, 2000)  # shows as under 0.1%


def percent(chance: Fraction) -> str:
    tenths = nearest(chance * 1000)
    if 0 < chance < 1 and tenths in {0, 1000}:
        return "over 99.9%" if tenths else "under 0.1%"
    return f"{tenths // 10}.{tenths % 10}%"


def _rows(chances: Mapping[str, Fraction], full: Fraction = Fraction(1)) -> list[Rich]:
    return [
        line(bar(chance, full), bold(percent(chance)), name, between=" ")
        for name, chance in chances.items()
    ]


def _banded(totals: Mapping[int, Fraction]) -> dict[str, Fraction]:
    """Each total; or, where they are many, even bands with the rare ends folded in."""
    ordered = sorted(totals)
    if len(ordered) <= _MOST_ROWS:
        return {show(total): totals[total] for total in ordered}
    likely, below = [], Fraction(0)
    for total in ordered:
        if below + totals[total] > _RARE and below < 1 - _RARE:
            likely.append(total)
        below += totals[total]
    low, high = likely[0], likely[-1]
    width = math.ceil((high - low + 1) / 20)
    bands: dict[int, list[int]] = defaultdict(list)
    for total in ordered:
        bands[(min(max(total, low), high) - low) // width].append(total)
    return {
        " to ".join(map(show, dict.fromkeys((band[0], band[-1])))): sum(
            map(totals.__getitem__, band), Fraction(0)
        )
        for band in bands.values()
    }


def odds_page(request: Request, odds: Odds) -> Page:
    totals = {each: chance for each, chance in odds.chances.items() if isinstance(each, int)}
    named = [(str(each), chance) for each, chance in odds.chances.items() if each not in totals]
    typed = [f"{name}:{value}" for name, value in request.options.items()]
    body = [italic(clip(" ".join(typed), 300))]
    body += _rows(dict(sorted(named, key=lambda row: (-row[1], row[0]))))
    if totals:
        bands = {f"{name} {odds.unit}".strip(): chance for name, chance in _banded(totals).items()}
        mean = sum(total * chance for total, chance in totals.items()) / sum(
            totals.values(), Fraction(0)
        )
        body += [
            *_rows(bands, max(bands.values())),
            line(f"On average {float(mean):.1f} {odds.unit}".strip()),
        ]
    if "dice" in request.options:
        body.append(italic("These odds ignore your typed dice; Roll it uses them."))
    method = "Exact"
    if not odds.exact:
        margin = math.ceil(odds.margin * 1000) / 10
        method = (
            f"Too many branches to count, so sampled {odds.runs:,} times: "
            f"each figure is within ±{margin} points, 19 times in 20"
        )
    sections = [("On the way", _rows(odds.on_the_way))]
    return Page(
        f"Odds for /{request.command}", body, sections, f"{method} · nothing has been rolled"
    )
