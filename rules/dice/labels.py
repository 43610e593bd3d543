"""Telling a label from words that were meant to change the roll."""

import re
import unicodedata

from rules.dice.spelling import HAS_DICE, LETTER, plain
from rules.refusal import Refusal
from rules.words import quoted

_ADVANTAGE = re.compile(r"\b(?:adv|dis|disadv|(?:dis)?advantage)\b")
_ARITHMETIC = re.compile(r"(?:[-+*/^%<>=≤≥≠]|\b(?:x|plus|minus|times))\s*[(.]?[0-9]")
# What other dice bots take for a modifier: as the first word, and then as any word.
_MODIFIER = re.compile(
    rf"""^\(?{LETTER}{{1,3}}[0-9½]\w*
    |^\(?(?:[b-hj-z]|k[hlm]|d[hl]|p[hl]|r[aor]|i[er]|c[sf]|m[ia]|s[ad]|ul|xo|min|max(?=\s*[0-9]|$)
        |keep|drop|highest|lowest|sort|unsort)\b(?!['’])
    |\b(?:k[hl]?[0-9]+|k[hl]|[dp][hl][0-9]*|(?:r[aor]?|i[er]|e|t|f|cs|m[ia])[0-9]+
        |reroll|explode|exploding|(?:keep|drop)\s+(?:[0-9]+|the|high|low|highest|lowest))\b""",
    re.VERBOSE,
)
_OR_A_LABEL = "If it is a label, put # before it."


def can_start_label(typed: str) -> bool:
    """A word can. So can an emoji, unless it might be a sign before a number."""
    first = typed.lstrip("(\"'“«")[:1]
    if first.isalpha():
        return True
    is_emoji = bool(first) and unicodedata.category(first) == "So"
    return is_emoji and not any(map(str.isdigit, typed))


def check_label(typed: str) -> None:
    """Refuse words after the dice that could be part of the roll."""
    check_tag(typed)
    spelt = plain(typed)
    if _ARITHMETIC.search(spelt):
        raise Refusal(
            f"{quoted(typed)} has arithmetic that would not be counted. "
            f"Put words last, or in square brackets: 1d8[fire] + 2. {_OR_A_LABEL}"
        )
    if found := _MODIFIER.search(spelt):
        raise unknown_modifier(typed[found.start() : found.end()])


def check_tag(typed: str) -> None:
    """Words in square brackets are plainly a label, so fewer are refused."""
    spelt = plain(typed)
    if found := _ADVANTAGE.search(spelt):
        raise Refusal(
            f"I don't roll {quoted(typed[found.start() : found.end()])}. "
            f"Type 2d20kh1 for advantage, or 2d20kl1 for disadvantage. {_OR_A_LABEL}"
        )
    if HAS_DICE.search(spelt):
        raise Refusal(
            f"{quoted(typed)} has dice that would not be rolled. Join dice with an operator, as in "
            f"1d8[fire] + 1d6, or put ; between separate rolls. {_OR_A_LABEL}"
        )


def unknown_modifier(typed: str) -> Refusal:
    return Refusal(
        f"I can't read {quoted(typed)} as a dice modifier here. Mine go straight after their dice, "
        f"as in 4d6kh3 + 1, and /help topic:dice lists them. {_OR_A_LABEL}"
    )
