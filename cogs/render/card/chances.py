"""A card's chances, in words."""

import math
from collections.abc import Sequence
from fractions import Fraction

from cogs.render.odds import percent
from rules.card.card import Card
from rules.card.chances import Chances, Query, Topic
from rules.numbers import nearest
from rules.sheet.vehicle import Vehicle
from rules.stakes import Event

Answers = Sequence[tuple[Query, Chances | None]]

_LATE = "Still working out chances: change a menu, or press Play again, to see them."


def phrases(card: Card, answers: Answers, label: str) -> list[str]:
    """A line for each answer about the button with this label."""
    found = ((query, each) for query, each in answers if each and query.label == label)
    return [text for query, each in found for text in _in_words(card, query, each)]


def footnote(answers: Answers) -> str:
    late = [_LATE] if any(each is None for _, each in answers) else []
    margins = [each.margin for _, each in answers if each and each.samples]
    if not margins:
        return " ".join(late)
    points = math.ceil(max(margins) * 100)
    return " ".join([f"“About” is sampled: within ±{points} points, 19 times in 20.", *late])


def _in_words(card: Card, query: Query, chances: Chances) -> list[str]:
    def of(event: Event) -> str:
        return _figure(chances.of[event], sampled=bool(chances.samples))

    match query.topic:
        case Topic.HITTING:
            return [f"{of(Event.HITS)} to hit"]
        case Topic.DRIVING:
            return [f"{of(Event.KEEPS_CONTROL)} to keep control"]
        case Topic.BEND:
            return [f"{of(Event.KEEPS_CONTROL)} to make it at this speed"]
    lines = []
    if isinstance(card.target, Vehicle):
        finish = "down them" if card.target.on_foot else "wreck it"
        lines.append(f"{of(Event.FINISHES_TARGET)} to {finish}")
    if query.stakes.own is not None:
        harmed, finished = ("hurt", "down") if card.vehicle.on_foot else ("damaged", "wrecked")
        risks = f"{of(Event.HARMS_SELF)} {harmed}, {of(Event.FINISHES_SELF)} {finished}"
        lines.append(f"your risk: {risks}")
    return lines


def _figure(chance: Fraction, *, sampled: bool) -> str:
    return f"about {nearest(chance * 100)}%" if sampled else percent(chance).replace(".0%", "%")
