"""Reading a table as a GM types or pastes it: `3-6 superficial, 7-10 minor, 11+ major`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from rules.dice.lookup import Lookup
from rules.numbers import Number
from rules.refusal import Refusal
from rules.sheet.kinds import Amount, Kind, as_text
from rules.words import choose, fold, listed, quoted, split_list

T = TypeVar("T")

MOST_ROWS = 50  # so that any table fits a form
LONGEST_ROW = 120

# A result may hold a comma, so one parts two rows only where a span follows it.
_BETWEEN_ROWS = re.compile(r"[\n;]|,(?= ?(?:[0-9]++(?!d[0-9])|up to|≤|<=))", re.IGNORECASE)
_NUMBER = "[0-9]{1,9}+(?![0-9])"
_ROW = re.compile(
    rf"""(?: (?:up\ to|≤|<=) \ ? (?P<up_to>{_NUMBER})
         | (?P<low>{_NUMBER}) (?: \ ? (?:[-−–—]|to) \ ? (?P<high>{_NUMBER})
                                | \ ? (?P<or_more>\+|or\ more)
                                | \ (?P<or_less>or\ less) )?+ )
    (?: \ ? (?:[:=|→]|->|[-–—](?=\ [^0-9])) \ ? | \  ) (?P<result>.+)""",
    re.IGNORECASE | re.VERBOSE,
)
_MARGINS = " |,"  # around a row that is pasted from a Markdown table, or ends a line of a list


class Results(Kind[T]):
    """One of a fixed set, typed as it is shown."""

    def __init__(self, results: Iterable[T]) -> None:
        self._by_words = {str(each).replace("_", " "): each for each in results}

    def parse(self, typed: str) -> T:
        return self._by_words[choose(typed, self._by_words, "a result on this table")]

    def accepts(self) -> str:
        return listed(self._by_words, "or")


class Figure(Kind[int | T]):
    """A whole number, or the word for the ruling that applies without one."""

    def __init__(self, figure: Amount, ruling: T) -> None:
        self._figure, self._ruling = figure, ruling

    def parse(self, typed: str) -> int | T:
        return self._ruling if fold(typed) == self._ruling else int(self._figure.parse(typed))

    def accepts(self) -> str:
        return f"{self._figure.accepts()}, or {self._ruling}"


@dataclass(frozen=True, eq=False)
class Rows(Kind[Lookup[T]]):
    """Spans of totals in rising order, each with a result."""

    usual: Lookup[T]
    results: Kind[T]
    rolled: bool = True  # so the rows must reach as far as the usual ones, both ways

    def parse(self, typed: str) -> Lookup[T]:
        return _remembered(self, typed)

    def accepts(self) -> str:
        return f"rows such as {quoted(str(self.usual))}; a result is {self.results.accepts()}"

    def read(self, typed: str) -> Lookup[T]:
        lines = "\n".join(" ".join(each.split()) for each in typed.splitlines())
        parts = _some_rows(self, (each.strip(_MARGINS) for each in _BETWEEN_ROWS.split(lines)))
        rows: list[tuple[int, int, T]] = []
        for number, part in enumerate(parts, 1):
            with _in_row(number, part):
                after = rows[-1][1] if rows else None
                rows.append(self._row(part, after, is_last=number == len(parts)))
        return Lookup(self.usual.title, *rows, is_own=True)

    def _row(self, text: str, after: int | None, *, is_last: bool) -> tuple[int, int, T]:
        """`after` is where the row before it ends."""
        row = _ROW.fullmatch(text)
        if row is None:
            raise Refusal(
                f"a row is its totals and then a result, such as {self.usual.lines()[0]}. "
                "Commas part the rows, so write 1200, not 1,200."
            )
        first, last = self.usual.rows[0][0], self.usual.rows[-1][1]
        low = _total(row["up_to"] or row["low"], last)
        high = _total(row["high"], last) if row["high"] else low
        if low > high:
            raise Refusal("it runs backwards. Put the lower total first.")
        if row["up_to"] or row["or_less"]:
            if after is not None:
                raise Refusal("it overlaps the rows before it. Give it a lowest total.")
            low = min(first, high)
        if row["or_more"] and not is_last:
            raise Refusal("it overlaps the rows after it. Give it a highest total.")
        if after is not None:
            _check_it_follows(after, low, high)
        elif self.rolled and low > first:
            raise Refusal(f"there is a gap before it: no row has {_span(first, low - 1)}.")
        if is_last and self.rolled:
            if high < last and not row["or_more"]:
                gap = _span(high + 1, last)
                raise Refusal(
                    f"there is a gap after it: no row has {gap}. Add one, or type {low}+."
                )
            high = max(low, last)
        elif is_last:
            high = low  # all beyond it reads as this row, so how it was typed makes no odds
        return low, high, self.results.parse(row["result"])


@lru_cache(maxsize=256)
def _remembered(kind: Rows[T], typed: str) -> Lookup[T]:
    """A table is kept as text, and odds run a rule thousands of times."""
    return kind.read(typed)


def _total(digits: str, last: int) -> int:
    """Books print the top of a d100 as 00."""
    return 100 if digits == "00" and last == 100 else int(digits)


def _check_it_follows(after: int, low: int, high: int) -> None:
    if low > after + 1:
        raise Refusal(f"there is a gap before it: no row has {_span(after + 1, low - 1)}.")
    if low <= after:
        raise Refusal(
            f"it overlaps the rows before it at {_span(low, min(high, after))}. "
            f"Rows go upward, so start it at {after + 1}."
        )


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


@dataclass(frozen=True)
class Rates:
    """A table whose rows go by a word, and not by a total."""

    by_word: Mapping[str, Number]
    is_own: bool = field(default=False, compare=False)

    def lines(self) -> list[str]:
        return [f"{word} {as_text(rate)}" for word, rate in self.by_word.items()]

    def __str__(self) -> str:
        return ", ".join(self.lines())


@dataclass(frozen=True)
class RateRows(Kind[Rates]):
    words: Kind[str]
    results: Amount

    def parse(self, typed: str) -> Rates:
        rates: dict[str, Number] = {}
        parts = _some_rows(self, (each.strip(_MARGINS) for each in split_list(typed)))
        for number, part in enumerate(parts, 1):
            with _in_row(number, part):
                typed_word, *rate = re.split("[ :=|→]+", part, maxsplit=1)
                word = self.words.parse(typed_word)
                if word in rates:
                    raise Refusal(f"{word} has a row already. Keep one.")
                if not rate:
                    raise Refusal(f"add {self.results.accepts()}.")
                rates[word] = self.results.parse(rate[0])
        return Rates(rates, is_own=True)

    def accepts(self) -> str:
        return f"rows of {self.words.accepts()}, each with {self.results.accepts()}"


def _some_rows(kind: Kind[T], parts: Iterable[str]) -> list[str]:
    rows = [each for each in parts if each]
    if not rows:
        raise Refusal(f"Type {kind.accepts()}.")
    if len(rows) > MOST_ROWS:
        raise Refusal(f"That is {len(rows)} rows, and a table takes up to {MOST_ROWS}.")
    return rows


@contextmanager
def _in_row(number: int, text: str) -> Iterator[None]:
    try:
        if len(text) > LONGEST_ROW:
            raise Refusal(f"a row can be up to {LONGEST_ROW} characters long.")
        yield
    except Refusal as refusal:
        raise Refusal(f"Row {number}, {quoted(text)}: {refusal}") from None
