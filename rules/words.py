"""Matching what people type against the names that a table knows."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from rules.refusal import Refusal

_BRITISH = {"armour": "armor", "manoeuvre": "maneuver", "tyre": "tire", "defence": "defense"}
_PUNCTUATION = re.compile(r"[\s_°\-‐–—]+")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


@lru_cache(maxsize=2048)
def keyword(word: str) -> str:
    """Like `fold`, and blind to spaces, hyphens, underscores and British spelling."""
    folded = _PUNCTUATION.sub("", fold(word))
    for british, american in _BRITISH.items():
        folded = folded.replace(british, american)
    return folded


def printable(text: str, what: str, longest: int) -> str:
    text = text.strip()
    if _UNPRINTABLE.search(text):
        raise Refusal(f"{what} holds a control character. Type it again as plain text.")
    if len(text) > longest:
        raise Refusal(f"{what} can be up to {longest} characters long; this is {len(text)}.")
    return text


def clip(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(typed: str) -> str:
    return f"“{clip(typed.strip(), 80)}”"


def listed(names: Iterable[str], last: str = "and", most: int = 12) -> str:
    names = list(names)
    if len(names) > most:
        return f"{', '.join(names[:most])} {last} {len(names) - most} more"
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def split_list(typed: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"[,;\n]", typed) if part.strip()]


def unknown(typed: str, names: Iterable[str], what: str) -> Refusal:
    by_keyword = {keyword(name): name for name in names}
    wanted = keyword(typed[:100])
    near = [key for key in by_keyword if wanted and key.startswith(wanted)]
    near = near or get_close_matches(wanted, by_keyword, n=3, cutoff=0.7)
    if near:
        advice = f"Did you mean {listed((by_keyword[key] for key in near), 'or')}?"
    elif by_keyword:
        advice = f"Choose from {listed(by_keyword.values(), 'or', most=20)}."
    else:
        advice = "There are none to choose from."
    return Refusal(f"{quoted(typed)} is not {what}. {advice}")


def choose(typed: str, names: Iterable[str], what: str) -> str:
    """The one of the game's own words that was typed in full."""
    names, wanted = tuple(names), keyword(typed[:100])
    for name in names:
        if keyword(name) == wanted:
            return name
    raise unknown(typed, names, what)


def complete(typed: str, names: Iterable[str], what: str) -> str:
    """The name that was typed in full, or else the only one that starts that way."""
    by_fold, wanted = {fold(name): name for name in names}, fold(typed)
    if wanted in by_fold:
        return by_fold[wanted]
    starting = [name for key, name in by_fold.items() if wanted and key.startswith(wanted)]
    if len(starting) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed(starting, 'or')}. Type more of the name.")
    return starting[0] if starting else choose(typed, by_fold.values(), what)
