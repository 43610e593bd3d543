"""Dice expressions, from text to a tree.

comparison = sum [("<" | "<=" | ">" | ">=" | "=" | "!=") sum]
sum        = product {("+" | "-") product}
product    = factor {("*" | "/") factor}
factor     = {"+" | "-"} (number | dice | "(" sum ")")
dice       = [number] "d" (number | "%") ["!"] [("kh" | "kl") [number]]
"""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.dice.pool import MOST_DICE, Dice
from rules.refusal import Refusal
from rules.words import quoted

LONGEST = 500
DEEPEST = 20
MOST_SIDES = 1_000_000
LARGEST = 10**15
COMPARISONS = ("<=", ">=", "!=", "<", ">", "=")

_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "*", "x": "*", "·": "*", "÷": "/"}
    | {"≤": "<=", "≥": ">=", "≠": "!=", "[": "(", "]": ")"}
)
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<dice>(?P<count>[0-9]*)\s*d\s*(?P<sides>[0-9]+|%)
            (?P<bang>\s*!(?!=(?!=)))?
            (?:\s*k\s*(?P<end>[hl]?)\s*(?P<keep>[0-9]*))?
            (?P<late_bang>\s*!(?!=(?!=)))?)
      | (?P<number>[0-9]+)
      | (?P<symbol>[<>!=]=|[-+*/()<>=])
      | (?P<other>\S+))""",
    re.VERBOSE,
)


class Chain(NamedTuple):
    """Operators of one rank, applied left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Bracket(NamedTuple):
    inner: "Node"


class Negation(NamedTuple):
    inner: "Node"


Node: TypeAlias = int | Dice | Chain | Bracket | Negation


class Expression(NamedTuple):
    left: Node
    comparison: str = ""
    right: Node = 0


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > LONGEST:
        raise Refusal(f"An expression can be up to {LONGEST} characters long.")
    matches = list(_TOKEN.finditer(text.lower().translate(_PLAIN)))
    tokens = [_token(match) for match in matches]
    if sum(token.count for token in tokens if isinstance(token, Dice)) > MOST_DICE:
        raise Refusal(f"One command rolls up to {MOST_DICE:,} dice.")
    return _Parser(tokens).expression()


def _token(match: re.Match[str]) -> int | Dice | str:
    if match["dice"]:
        return _dice(match)
    if match["number"]:
        if int(match["number"]) > LARGEST:
            raise Refusal(f"Numbers in an expression go up to {LARGEST:,}.")
        return int(match["number"])
    if match["symbol"]:
        return "=" if match["symbol"] == "==" else match["symbol"]
    raise Refusal(
        f"I can't read {quoted(match['other'])}. Use whole numbers and dice, such as 2d6 + 3, "
        "and put # before a label."
    )


def _dice(match: re.Match[str]) -> Dice:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    keep = None if match["end"] is None else int(match["keep"] or 1)
    explode = bool(match["bang"] or match["late_bang"])
    if count < 1:
        raise Refusal("Roll at least one die, such as 1d6.")
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides.")
    if explode and sides == 1:
        raise Refusal("A one-sided die would explode for ever. Leave out the !.")
    if keep is not None and not 1 <= keep <= count:
        raise Refusal(f"Keep from 1 to {count} of those dice.")
    return Dice(count, sides, keep, match["end"] == "l", explode)


class _Parser:
    def __init__(self, tokens: list[int | Dice | str]) -> None:
        self._unread = tokens[::-1]
        self._depth = 0

    def expression(self) -> Expression:
        left = self._sum()
        comparison = self._take(COMPARISONS)
        expression = Expression(left, comparison, self._sum() if comparison else 0)
        if self._unread:
            raise self._stray()
        return expression

    def _take(self, symbols: tuple[str, ...]) -> str:
        return str(self._unread.pop()) if self._unread and self._unread[-1] in symbols else ""

    def _sum(self) -> Node:
        first, rest = self._product(), []
        while symbol := self._take(("+", "-")):
            rest.append((symbol, self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def _product(self) -> Node:
        first, rest = self._factor(), []
        while symbol := self._take(("*", "/")):
            rest.append((symbol, self._factor()))
        return Chain(first, tuple(rest)) if rest else first

    def _factor(self) -> Node:
        negative = False
        while sign := self._take(("+", "-")):
            negative ^= sign == "-"
        if not self._unread:
            raise Refusal("The expression stops short. End it with a number or dice: 2d6 + 3.")
        token = self._unread.pop()
        if token == "(":
            node: Node = self._bracket()
        elif isinstance(token, str):
            raise Refusal(f"A number or dice is missing before {quoted(token)}.")
        else:
            node = token
        return Negation(node) if negative else node

    def _bracket(self) -> Bracket:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Refusal(f"Brackets can go {DEEPEST} levels deep.")
        inner = self._sum()
        if not self._take((")",)):
            raise self._stray() if self._unread else Refusal("A bracket is never closed. Add a ).")
        self._depth -= 1
        return Bracket(inner)

    def _stray(self) -> Refusal:
        token = self._unread[-1]
        if token == ")":
            return Refusal("A bracket closes that was never opened. Remove the ).")
        if token in COMPARISONS:
            return Refusal("Use one comparison, outside any brackets: 1d20 + 4 >= 15.")
        return Refusal(f"An operator is missing before {quoted(str(token))}. Add +, −, × or ÷.")
