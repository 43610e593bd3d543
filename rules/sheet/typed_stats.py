"""Reading `speed=300 armor=0.4 crew="Max, Ann"`."""

import re

from rules.refusal import Refusal
from rules.sheet.stats import is_stat
from rules.words import quoted

_KEY = re.compile(r"[\s,;]*+([^\W\d][\w\- ]{0,40}?)\s*+(?:([-+−–])\s*+=|[=:])[ \t]*")
_QUOTED = re.compile(
    r"""(?:["“”„«](.*?)["“”»]|['‘’](.*?)['‘’])(?=[\s,;]*+(?:$|[\w\- ]++[+−–]?\s*+[=:]))""",
    re.DOTALL,
)
_NEXT_KEY = re.compile(
    r"(?:^|[\s,;])(?:([^\W\d]\w*+) )?([^\W\d][\w\-]*+)\s*+(?:[-+−–]\s*+(?==))?([=:])"
)
_MOST_STATS = 100  # more than any sheet has
_EXAMPLE = 'speed=300 armor=0.4 crew="Max, Ann"'


def split_stats(typed: str, sheet: type) -> list[tuple[str, str]]:
    """Each name and its value, as typed. Quotes are needed only where a value holds an `=`.

    The name of a stat that is changed with `+=` or `-=` ends in `+` or `-`.
    """
    pairs: list[tuple[str, str]] = []
    at = 0
    while typed[at:].strip(" \t\n,;"):
        key = _KEY.match(typed, at)
        if not key:
            raise Refusal(f"I can't read {quoted(typed[at:])}. Write stats as {_EXAMPLE}.")
        if len(pairs) == _MOST_STATS:
            raise Refusal("That is more stats than a vehicle has. Give each one once.")
        if in_quotes := _QUOTED.match(typed, key.end()):
            value, at = in_quotes[1] or in_quotes[2] or "", in_quotes.end()
        elif typed[key.end() : key.end() + 1] in tuple('"“„«'):
            raise Refusal(f"The quotes after {key[1]}= need closing. Write stats as {_EXAMPLE}.")
        else:
            start = key.end()
            at = start + _length_of_value(typed[start:], sheet, key[0].rstrip()[-1])
            value = typed[start:at].strip(" \t\n,;")
        sign = "-" if key[2] in {"−", "–"} else key[2] or ""
        pairs.append((key[1] + sign, value))
    return pairs


def _length_of_value(rest: str, sheet: type, sign: str) -> int:
    for match in _NEXT_KEY.finditer(rest):
        word_before, word, its_sign = match.groups()
        if word_before and match.start(1) > 0 and is_stat(sheet, word_before + word):
            return match.start(1)
        # `weapons=Ram:3` has a colon inside its value; `speed:3 armor:1` has one after each name.
        if its_sign == "=" or (sign == ":" and is_stat(sheet, word)):
            return match.start(2)
    return len(rest)
