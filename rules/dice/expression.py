"""Rolling a parsed expression."""

import operator
from collections.abc import Callable

from rules.dice.grammar import LARGEST, Bracket, Chain, Negation, Node, parse
from rules.dice.pool import Dice
from rules.dice.roller import Roller
from rules.dice.verdict import FAILURE, SUCCESS
from rules.numbers import show
from rules.refusal import Refusal

_ARITHMETIC: dict[str, tuple[str, Callable[[int, int], int]]] = {
    "+": ("+", operator.add),
    "-": ("−", operator.sub),
    "*": ("×", operator.mul),
    "/": ("÷", operator.floordiv),
}
_COMPARISONS: dict[str, tuple[str, Callable[[int, int], bool]]] = {
    "<": ("<", operator.lt),
    "<=": ("≤", operator.le),
    ">": (">", operator.gt),
    ">=": ("≥", operator.ge),
    "=": ("=", operator.eq),
    "!=": ("≠", operator.ne),
}


def roll_expression(text: str, roll: Roller) -> str:
    """Roll it, and give the headline: the total, and the verdict of any comparison."""
    left, comparison, right = parse(text)
    total = roll_total(left, roll)
    if not comparison:
        roll.settle(total)
        return show(total)
    sign, compare = _COMPARISONS[comparison]
    target = roll_total(right, roll)
    verdict = SUCCESS if compare(total, target) else FAILURE
    roll.settle(verdict)
    return f"{show(total)} ({verdict.words.lower()}: needs {sign} {show(target)})"


def roll_total(node: Node, roll: Roller, title: str = "Roll") -> int:
    total, working = _evaluate(node, roll, title)
    if not isinstance(node, int | Dice):
        roll.note("Total", f"{working} = {show(total)}")
    return total


def _evaluate(node: Node, roll: Roller, title: str) -> tuple[int, str]:
    match node:
        case int():
            return node, str(node)
        case Dice():
            total = roll.total(title, node)
            return total, str(total)
        case Bracket(inner):
            total, working = _evaluate(inner, roll, title)
            return total, f"({working})"
        case Negation(inner):
            total, working = _evaluate(inner, roll, title)
            return -total, f"−{working}"
        case Chain(first, rest):
            total, working = _evaluate(first, roll, title)
            for symbol, operand in rest:
                sign, apply = _ARITHMETIC[symbol]
                value, shown = _evaluate(operand, roll, title)
                if symbol == "/" and value == 0:
                    raise Refusal("That divides by zero. Divide by something that is never 0.")
                total, working = apply(total, value), f"{working} {sign} {shown}"
                if abs(total) > LARGEST:
                    raise Refusal(f"Totals go up to {LARGEST:,}. Use smaller numbers.")
            return total, working
