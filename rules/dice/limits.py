"""What an expression could come to, so that it is refused before its first die or not at all."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.dice.pool import MOST_DICE, MOST_EXPLOSIONS, Dice, TensAndUnits
from rules.dice.tree import Bracket, Chain, Counted, Labelled, Negation, Node
from rules.numbers import Number
from rules.refusal import Refusal

MOST_SIDES = 1_000_000
LARGEST = 10**15
DIVIDES_BY_ZERO = "That divides by zero. Divide by something that is never 0."

_DEVIATIONS = 5  # of room for a lucky run of explosions or rerolls


class Reach(NamedTuple):
    low: Number
    high: Number
    dice: int = 0  # that it needs room for
    denominator: int = 1  # of every value that it can take


def check_dice_needed(count: int) -> None:
    if count > MOST_DICE:
        raise Refusal(
            f"One command rolls up to {MOST_DICE:,} dice, counting explosions and rerolls."
        )


def reach(node: Node) -> Reach:
    """Refuses what could pass a limit on the way."""
    if isinstance(node, Dice):
        return _of_dice(node)
    if isinstance(node, Chain):
        so_far = reach(node.first)
        for symbol, operand in node.rest:
            so_far = _combined(so_far, symbol, reach(operand))
            if so_far.high > LARGEST or so_far.low < -LARGEST:
                raise Refusal(f"Totals go up to {LARGEST:,}. Use smaller numbers.")
        return so_far
    if isinstance(node, (Bracket, Labelled)):
        return reach(node.inner)
    if isinstance(node, Negation):
        return _combined(Reach(0, 0), "-", reach(node.inner))
    if isinstance(node, Counted):
        return _of_counted(reach(node.number), node.dice)
    return Reach(node, node, 0, node.denominator)


@lru_cache(maxsize=256)
def _of_dice(dice: Dice) -> Reach:
    check_dice_needed(dice.count)
    if isinstance(dice, TensAndUnits):
        return Reach(11, 11 * dice.sides, dice.count)
    if dice.drop >= dice.count:
        raise Refusal(
            f"That drops {dice.drop} of {dice.count} dice, which leaves none. "
            "Drop fewer, or put an operator between two sets of dice."
        )
    throws = 1 + MOST_EXPLOSIONS if dice.explode else 1
    if dice.successes:
        low, high = -throws if dice.failures else 0, throws
    else:
        low, high = dice.score(1), dice.score(dice.sides) * throws
    return Reach(low * dice.kept, high * dice.kept, _room_for(dice))


def _room_for(dice: Dice) -> int:
    """Dice that go on have no useful worst case, so this allows for very good luck."""
    if not (dice.explode or dice.reroll):
        return dice.count
    rerolled = len(dice.reroll) if dice.reroll_again else 0
    both = range(
        max(dice.reroll.start, dice.exploding.start), min(dice.reroll.stop, dice.exploding.stop)
    )
    going_on = rerolled + len(dice.exploding) - (len(both) if rerolled else 0)
    if going_on >= dice.sides:
        raise Refusal("Those dice would explode for ever. Leave a face that does not.")
    chance = going_on / dice.sides
    faces = (dice.count + _DEVIATIONS * math.sqrt(dice.count * chance)) / (1 - chance)
    if not rerolled:
        faces = min(faces, dice.count * (1 + MOST_EXPLOSIONS))
    return math.ceil(faces) * (2 if dice.reroll and not rerolled else 1)


def _of_counted(number: Reach, dice: Dice) -> Reach:
    if number.low < 0:
        raise Refusal("That number of dice could be below 0. Change the bracket so that it cannot.")
    if number.high < 1:
        raise Refusal("Roll at least one die, such as 1d6.")
    largest = replace(dice, count=math.floor(number.high))
    most = _of_dice(largest)
    fewest_kept = replace(dice, count=math.floor(number.low)).kept
    lowest_die = most.low // largest.kept
    return Reach(min(most.low, lowest_die * fewest_kept), most.high, number.dice + most.dice)


def _combined(left: Reach, symbol: str, right: Reach) -> Reach:
    dice, denominator = left.dice + right.dice, math.lcm(left.denominator, right.denominator)
    if symbol == "+":
        return Reach(left.low + right.low, left.high + right.high, dice, denominator)
    if symbol == "-":
        return Reach(left.low - right.high, left.high - right.low, dice, denominator)
    if symbol == "*":
        ends = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
        return Reach(min(ends), max(ends), dice, left.denominator * right.denominator)
    smallest = Fraction(1, right.denominator)
    extremes = (right.low, right.high, smallest, -smallest)
    divisors = [each for each in extremes if each and right.low <= each <= right.high]
    if not divisors:
        raise Refusal(DIVIDES_BY_ZERO)
    ends = [a // b for a in (left.low, left.high) for b in divisors]
    return Reach(min(ends), max(ends), dice)
