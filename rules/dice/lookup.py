"""Printed tables as data."""

from bisect import bisect_left
from itertools import pairwise
from typing import Generic, TypeVar

from rules.numbers import Number

T = TypeVar("T")


class Lookup(Generic[T]):
    """Rows of (lowest, highest, value). Totals beyond either end read as the end row.

    One that `is_own` has rows that a GM put in, and the trail says so.
    """

    def __init__(self, title: str, *rows: tuple[int, int, T], is_own: bool = False) -> None:
        if any(low > high for low, high, _ in rows):
            raise ValueError(f"{title}: a row runs backwards")
        for (_, high, _), (low, _, _) in pairwise(rows):
            if low != high + 1:
                raise ValueError(f"{title}: a gap or overlap between {high} and {low}")
        self.title = title
        self.rows = rows
        self.is_own = is_own
        self._tops = [high for _, high, _ in rows[:-1]]

    def __getitem__(self, total: Number) -> T:
        return self.rows[self.index(total)][2]

    def index(self, total: Number) -> int:
        return bisect_left(self._tops, total)

    def span(self, total: Number) -> str:
        low, high, _ = self.rows[self.index(total)]
        if total > high:
            return f"{low}+"
        if total < low:
            return f"up to {high}"
        return str(low) if low == high else f"{low}–{high}"

    def lines(self) -> list[str]:
        """Each row as a GM would type it."""
        spans = [str(low) if low == high else f"{low}-{high}" for low, high, _ in self.rows[:-1]]
        spans.append(f"{self.rows[-1][0]}+")
        return [f"{span} {row[2]}" for span, row in zip(spans, self.rows, strict=True)]

    def __str__(self) -> str:
        return ", ".join(self.lines())
