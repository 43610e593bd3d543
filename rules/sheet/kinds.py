"""The kinds of value that a stat or a house rule can hold."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

from rules import numbers
from rules.numbers import Number, read_number, show
from rules.refusal import Refusal
from rules.sheet.storing import load
from rules.words import choose, fold, keyword, listed, printable, quoted, split_list

T = TypeVar("T")

MOST_CREW = 25
LONGEST_NAME = 80


def as_text(value: object) -> str:
    """Any value, or its JSON, as someone would type it."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | Fraction():
            return numbers.unambiguous(value)
        case float():
            return numbers.unambiguous(numbers.from_json(value))
        case tuple() | list():
            return ", ".join(as_text(item) for item in value)
        case dict():
            return ", ".join(f"{name}:{as_text(item)}" for name, item in value.items())
        case _:
            return str(value)


class Kind(ABC, Generic[T]):
    @abstractmethod
    def parse(self, typed: str) -> T: ...

    @abstractmethod
    def accepts(self) -> str:
        """What may be typed, for help and refusals."""

    def examples(self) -> tuple[str, ...]:
        return ()

    def load(self, stored: Any) -> T:
        value: T = load(stored)
        return value


@dataclass(frozen=True)
class Amount(Kind[Number]):
    low: Number
    high: Number
    unit: str = ""
    # Other units, each as so many of `unit`. A converted value is rounded to a whole number.
    conversions: Mapping[str, Number] = field(default_factory=dict)
    places: int = 6

    def parse(self, typed: str) -> Number:
        number, unit = read_number(typed, large=self.places == 0 or bool(self.conversions))
        if unit and keyword(unit) != keyword(self.unit):
            number = self._convert(number, unit, typed)
        if not self.low <= number <= self.high or (self.places == 0 and number.denominator != 1):
            raise Refusal(f"{quoted(typed)} is out of range. Type {self.accepts()}.")
        return numbers.rounded(number, self.places)

    def _convert(self, number: Number, unit: str, typed: str) -> Number:
        factor = self.conversions.get(keyword(unit).rstrip("."))
        if factor is None:
            raise Refusal(f"I can't read {quoted(typed)}. Type {self.accepts()}.")
        return number if factor == 1 or number < 0 else numbers.nearest(number * factor)

    def accepts(self) -> str:
        noun = "a whole number" if self.places == 0 else "a number"
        return f"{noun} from {show(self.low)} to {show(self.high)} {self.unit}".rstrip()

    def load(self, stored: Any) -> Number:
        return numbers.from_json(stored)


def whole(low: int, high: int) -> Amount:
    return Amount(low, high, places=0)


class Flag(Kind[bool]):
    def parse(self, typed: str) -> bool:
        if fold(typed) in {"yes", "y", "true", "on", "1", "x"}:
            return True
        if fold(typed) in {"no", "n", "false", "off", "0"}:
            return False
        raise Refusal(f"{quoted(typed)} is neither yes nor no. Type one of those.")

    def accepts(self) -> str:
        return "yes or no"

    def examples(self) -> tuple[str, ...]:
        return ("yes", "no")


class OneOf(Kind[str]):
    def __init__(self, *words: str, **synonyms: str) -> None:
        self.words, self._synonyms = words, synonyms

    def parse(self, typed: str) -> str:
        return self._synonyms.get(keyword(typed)) or choose(typed, self.words, "a choice here")

    def accepts(self) -> str:
        return listed(self.words, "or")

    def examples(self) -> tuple[str, ...]:
        return self.words


class SomeOf(Kind[tuple[str, ...]]):
    def __init__(self, one: OneOf) -> None:
        self._one = one

    def parse(self, typed: str) -> tuple[str, ...]:
        chosen = {self._one.parse(word) for word in split_list(typed) if fold(word) != "none"}
        return tuple(word for word in self._one.words if word in chosen)

    def accepts(self) -> str:
        return f"any of {listed(self._one.words)}"


@dataclass(frozen=True)
class Text(Kind[str]):
    longest: int

    def parse(self, typed: str) -> str:
        return printable("\n".join(typed.splitlines()), "The text", self.longest)

    def accepts(self) -> str:
        return f"up to {self.longest} characters"


class Crew(Kind[int | tuple[str, ...]]):
    def parse(self, typed: str) -> int | tuple[str, ...]:
        names = _names(split_list(typed), MOST_CREW)
        if len(names) < 2 and not "".join(names).strip("+-−.0123456789"):
            return int(whole(0, MOST_CREW).parse("".join(names)))
        if any(":" in name for name in names):
            raise Refusal("A crew member's name cannot hold a colon.")
        return names

    def accepts(self) -> str:
        return f"names, driver first, or a count; up to {MOST_CREW}"


@dataclass(frozen=True)
class Labelled(Kind[Mapping[str, str]]):
    """A list of `name:value`."""

    example: str
    most: int
    value: Kind[Any] = Text(120)

    def parse(self, typed: str) -> Mapping[str, str]:
        if fold(typed) == "none":
            return {}
        pairs = [item.rpartition(":") for item in split_list(typed)]
        for name, _, value in pairs:
            if not name.strip() or not value.strip():
                raise Refusal(
                    f"{quoted(name or value)} needs a name, a colon and a value: {self.example}."
                )
        names = _names([name for name, _, _ in pairs], self.most)
        values = [as_text(self.value.parse(value)) for _, _, value in pairs]
        return dict(zip(names, values, strict=True))

    def accepts(self) -> str:
        return f"up to {self.most}, such as {self.example}"


def _names(typed: list[str], most: int) -> tuple[str, ...]:
    names = tuple(printable(name, "A name", LONGEST_NAME) for name in typed)
    if len(names) > most:
        raise Refusal(f"This list takes up to {most} names.")
    if len({fold(name) for name in names}) < len(names):
        raise Refusal("A name is in the list twice. Give each a name of its own.")
    return names


FLAG = Flag()
