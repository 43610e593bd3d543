"""Reading what follows dice: keep, drop, reroll, explode and count."""

import re
from typing import Any

from rules.dice.pool import Dice, FateDice
from rules.dice.spelling import plain
from rules.refusal import Refusal
from rules.words import quoted

_FACES = r"(?:(?:[<>]=?|[=≤≥])\s*)?[0-9]+"
# After a space, d20 is another die whose operator is missing; only d1 is no use as one.
MODIFIER = rf"""(?:
    \s*(?:!(?!=(?!=))
        | k(?:\s*[hl])?(?:\s*[0-9]+)?
        | [dp][hl][0-9]*
        | i?e(?:{_FACES})?
        | (?:r[or]?|ir|cs|t|f){_FACES}
        | mi[0-9]+
        | d1(?![0-9]))
    | d[0-9]+)"""
_MODIFIER = re.compile(MODIFIER, re.VERBOSE)
_PARTS = re.compile(r"([a-z!]+)([<>=≤≥]*)([0-9]*)")

_KEEP, _REROLL, _EXPLODE, _COUNT, _FAIL, _LEAST = (
    "keep or drop",
    "reroll",
    "explode",
    "count successes",
    "count failures",
    "set a minimum",
)
# Each name's job, and how a number with no sign is compared with a face.
_MEANINGS = {
    **dict.fromkeys(("k", "kh", "kl", "d", "dl", "dh", "pl", "ph"), (_KEEP, "")),
    **dict.fromkeys(("r", "ir"), (_REROLL, "≤")),
    **dict.fromkeys(("ro", "rr"), (_REROLL, "=")),
    **dict.fromkeys(("!", "e", "ie"), (_EXPLODE, "≥")),
    "cs": (_COUNT, "="),
    "t": (_COUNT, "≥"),
    "f": (_FAIL, "≤"),
    "mi": (_LEAST, "="),
}
_CLASHES = ((_KEEP, _COUNT), (_LEAST, _COUNT), (_LEAST, _EXPLODE), (_LEAST, _REROLL))


def modified(dice: Dice, typed: str) -> Dice:
    fields: dict[str, Any] = {"count": dice.count, "sides": dice.sides}
    jobs: set[str] = set()
    for match in _MODIFIER.finditer(plain(typed)):
        as_typed = quoted(typed[match.start() : match.end()])
        name, sign, digits = _PARTS.findall("".join(match[0].split()))[0]
        job, usual_sign = _MEANINGS[name]
        repeats_bang = name == "!" and "explode_on" not in fields  # 3d6!! is 3d6!
        if job in jobs and not repeats_bang:
            raise Refusal(f"Dice can {job} only once. Leave out {as_typed}.")
        jobs.add(job)
        if job == _KEEP:
            fields |= _keeping(name, int(digits or 1))
            continue
        if isinstance(dice, FateDice):
            raise Refusal(f"Fate dice can only be kept or dropped. Leave out {as_typed}.")
        faces = _faces(sign or usual_sign, int(digits or dice.sides), dice.sides)
        if not faces:
            raise Refusal(f"{as_typed} fits no face of a d{dice.sides}. Use 1 to {dice.sides}.")
        fields |= _with_faces(job, name, faces, dice.sides)
    result = type(dice)(**fields)
    _check_together(jobs, result)
    return result


def _keeping(name: str, number: int) -> dict[str, Any]:
    if number < 1:
        raise Refusal("Keep or drop at least one die, as in 4d6kh3.")
    if name.startswith("k"):
        return {"keep": number, "keep_lowest": name == "kl"}
    return {"drop": number, "keep_lowest": name.endswith("h")}


def _faces(sign: str, number: int, sides: int) -> range:
    low, high = {
        "=": (number, number),
        "<": (1, number - 1),
        "≤": (1, number),
        ">": (number + 1, sides),
        "≥": (number, sides),
    }[sign.replace("<=", "≤").replace(">=", "≥")]
    return range(max(low, 1), min(high, sides) + 1)


def _with_faces(job: str, name: str, faces: range, sides: int) -> dict[str, Any]:
    if job == _REROLL:
        return {"reroll": faces, "reroll_again": name in ("rr", "ir")}
    if job == _EXPLODE:
        return {"explode": True} | ({} if faces[0] == sides else {"explode_on": faces})
    if job == _LEAST:
        return {"least": faces[0]}
    return {"successes" if job == _COUNT else "failures": faces}


def _check_together(jobs: set[str], dice: Dice) -> None:
    for one, other in _CLASHES:
        if one in jobs and other in jobs:
            raise Refusal(f"The same dice cannot {one} and also {other}. Leave one out.")
    if dice.failures and not dice.successes:
        raise Refusal("Failures come off successes, so count those too: 5d10t8f1.")
    if dice.reroll_again and len(dice.reroll) == dice.sides:
        raise Refusal("Those dice would reroll for ever. Leave a face that stands.")
    if len(dice.exploding) == dice.sides:
        raise Refusal("Those dice would explode for ever. Leave a face that does not.")
