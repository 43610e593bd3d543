"""`/roll`, which works the same at any table and at none."""

from rules.dice.expression import roll_expression
from rules.dice.grammar import LONGEST
from rules.dice.roller import Roller
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.words import clip

_NOTATIONS = [game.notation for game in RULESETS.values() if game.notation]


def free_roll(typed: str, roll: Roller) -> str:
    if len(typed) > LONGEST:
        raise Refusal(f"An expression can be up to {LONGEST} characters long, with its label.")
    expression, _, label = (part.strip() for part in typed.partition("#"))
    if not expression:
        raise Refusal("Type some dice, such as 2d6 + 3. A label goes after #.")
    in_a_games_notation = (notation(expression, roll) for notation in _NOTATIONS)
    result = next(filter(None, in_a_games_notation), None) or roll_expression(expression, roll)
    if len(label) > 80:
        roll.note("Label", label)
    return f"{clip(label or expression, 80)}: {result}"
