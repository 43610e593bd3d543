"""From text to the numbers, dice and signs in it."""

import re
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.dice.labels import can_start_label, check_label, check_tag, unknown_modifier
from rules.dice.limits import LARGEST, MOST_SIDES
from rules.dice.modifiers import MODIFIER, modified
from rules.dice.pool import D66, Dice, FateDice
from rules.dice.spelling import DIE, LETTER, plain
from rules.numbers import Number, exact
from rules.refusal import Refusal
from rules.words import quoted

MOST_PLACES = 6

_TIMES = rf"x(?:(?!{LETTER})|(?={DIE}\s*[0-9%f]))"
_WORD_ENDS = rf"(?:(?!{LETTER})|(?={_TIMES}))"
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<dice>
            (?P<count>[0-9]*)
            (?:(?:\s*d\s*|{DIE})(?P<sides>[0-9]+(?![0-9])|%)
              | (?P<fate>\s*df)
              | (?<=[0-9])[dw](?![0-9]))
            (?P<modifiers>{MODIFIER}+(?:(?<![0-9])|(?![0-9])))?
            {_WORD_ENDS})
      | (?P<number>[0-9]*\.[0-9]+|[0-9]+)
      | (?P<sign>[<>!=]=|[-+*/()\[\]<>=≤≥≠]|{_TIMES})
      | (?P<other>\S+))""",
    re.VERBOSE,
)
_SIGNS = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!=", "x": "*", "[": "(", "]": ")"}
_TAG = re.compile(rf"\s*\[([^\[\]]*{LETTER}[^\[\]]*)\]")
_DICE_AND_LETTERS = re.compile(rf"(?:[0-9]*{DIE}(?:[0-9]+|%))(?={LETTER})")
_HALF_DIE = re.compile(rf"(?:½|[.,][0-9]+|(?<![0-9a-z])1/2)\s*{DIE}(?!{LETTER})")
_LOOSE_MODIFIER = re.compile(r"\s[!ek]$")


class Kind(Enum):
    VALUE = auto()
    SIGN = auto()
    TAG = auto()  # a label in square brackets
    COUNTED = auto()  # dice whose count is the bracket before them


class Token(NamedTuple):
    kind: Kind
    typed: str
    sign: str = ""
    value: Number | Dice = 0


def tokens_of(typed: str, *, may_end_in_label: bool) -> list[Token]:
    spelt, at = plain(typed), 0
    if _HALF_DIE.search(spelt):
        raise Refusal(
            "That is part of a die. For HERO damage add normal or killing, as in 2½d6 killing; "
            "to halve a roll, type 1d6 / 2."
        )
    tokens: list[Token] = []
    after_value = False
    while match := _TOKEN.match(spelt, at):
        part, text = match.lastgroup, typed[at : match.end()].strip()
        could_be_words = after_value and (part == "other" or match["sign"] in ("(", "["))
        if could_be_words and (tag := _TAG.match(spelt, at)):
            label = typed[tag.start(1) : tag.end(1)].strip()
            check_tag(label)
            tokens.append(Token(Kind.TAG, label))
            at = tag.end()
            continue
        if could_be_words and may_end_in_label and _starts_label(typed[at:]):
            _check_ending(tokens[-1], typed[at:].strip())
            break
        if part == "other":
            raise _unreadable(match, typed)
        if part == "number":
            token = Token(Kind.VALUE, text, "", _number(match["number"]))
        else:
            touches_bracket = after_value and tokens[-1].sign == ")" and not spelt[at].isspace()
            token = _dice_or_sign(text, touches_bracket)
        tokens.append(token)
        at, after_value = match.end(), token.sign in ("", ")")
    return tokens


def _starts_label(rest: str) -> bool:
    return rest[0].isspace() and can_start_label(rest.strip())


def _check_ending(last: Token, label: str) -> None:
    if loose := _LOOSE_MODIFIER.search(plain(last.typed)):
        raise Refusal(
            f"{quoted(last.typed[loose.start() :])} could change the dice or start the label. "
            "Join it to the dice, as in 3d6!, or put # before the label."
        )
    check_label(label)


@lru_cache(maxsize=512)
def _dice_or_sign(typed: str, touches_bracket: bool) -> Token:
    """Kept, as new expressions are mostly made of the same few dice and signs."""
    match = _TOKEN.fullmatch(plain(typed))
    assert match
    if match["sign"]:
        return Token(Kind.SIGN, typed, _SIGNS.get(match["sign"], match["sign"]))
    counted = touches_bracket and not match["count"]
    return Token(Kind.COUNTED if counted else Kind.VALUE, typed, "", _dice(match, typed, counted))


def _unreadable(match: re.Match[str], typed: str) -> Refusal:
    start, end = match.span("other")
    for dice in _DICE_AND_LETTERS.finditer(match.string):
        if dice.start() <= start < dice.end():  # they were not taken as dice, for what follows them
            return unknown_modifier(typed[dice.end() :].split()[0])
    return Refusal(
        f"I can't read {quoted(typed[start:end])}. Use numbers and dice, such as 2d6 + 1.5. "
        "Put ; between separate rolls, and # before a label."
    )


def _number(digits: str) -> Number:
    whole, _, places = digits.partition(".")
    if len(places) > MOST_PLACES:
        raise Refusal(f"A number can have up to {MOST_PLACES} decimal places.")
    number = exact(Fraction(digits)) if places else int(whole)
    if number > LARGEST:
        raise Refusal(f"Numbers in an expression go up to {LARGEST:,}.")
    return number


def _dice(match: re.Match[str], typed: str, counted: bool) -> Dice:
    if match["sides"] == "66" and not (match["count"] or counted or match["modifiers"]):
        return D66
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"] or 6)
    if count < 1:
        raise Refusal("Roll at least one die, such as 1d6.")
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides.")
    if counted and sides == 1:
        raise Refusal("A bracket has no dice to drop. Put that inside it: (4d6dl1).")
    dice = FateDice(count) if match["fate"] else Dice(count, sides)
    if not match["modifiers"]:
        return dice
    return modified(dice, typed[match.start("modifiers") : match.end("modifiers")])
