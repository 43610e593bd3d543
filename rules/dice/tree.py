"""The parts of a parsed expression."""

from typing import NamedTuple, TypeAlias

from rules.dice.pool import Dice
from rules.numbers import Number


class Chain(NamedTuple):
    """Operators of one rank, applied left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Bracket(NamedTuple):
    inner: "Node"


class Negation(NamedTuple):
    inner: "Node"


class Labelled(NamedTuple):
    inner: "Node"
    label: str


class Counted(NamedTuple):
    """As many of `dice` as `number` comes to."""

    number: "Node"
    dice: Dice


Node: TypeAlias = Number | Dice | Chain | Bracket | Negation | Labelled | Counted


class Expression(NamedTuple):
    left: Node
    comparison: str = ""
    right: Node = 0
