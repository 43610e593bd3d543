"""Printed tables as data."""

from bisect import bisect_left
from itertools import pairwise
from typing import Generic, TypeVar

from rules.numbers import Number

T = TypeVar("T")


class Lookup(Generic[T]):
    """Rows of (lowest, highest, value). Totals beyond either end read as the end row."""

    def __init__(self, title: str, *rows: tuple[int, int, T]) -> None:
        if any(low > high for low, high, _ in rows):
            raise ValueError(f"{title}: a row runs backwards")
        for (_, high, _), (low, _, _) in pairwise(rows):
            if low != high + 1:
                raise ValueError(f"{title}: a gap or overlap between {high} and {low}")
        self.title = title
        self.rows = rows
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
