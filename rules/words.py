"""Matching what people type against the names that a table knows."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import pairwise

from rules.refusal import Refusal

LONGEST_TYPED = 200  # of one name, with room for spare spaces and for accents typed apart

_BRITISH = {"armour": "armor", "manoeuvre": "maneuver", "tyre": "tire", "defence": "defense"}
_PUNCTUATION = " _°-‐–—"
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
# difflib's work grows with the cube of the length, so it sees only the start of a few names.
_MOST_COMPARED, _LONGEST_COMPARED = 6, 30


@lru_cache(maxsize=256)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    # This is NFKC. In two steps, Python skips the slow one where there is nothing to compose.
    normal = unicodedata.normalize("NFC", unicodedata.normalize("NFKD", name))
    return " ".join(normal.casefold().replace("’", "'").split())


def unaccented(folded: str) -> str:
    """For finding a name, never for telling two apart."""
    if folded.isascii():
        return folded
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", folded))
    for letter, spelling in _PLAIN.items():
        plain = plain.replace(letter, spelling)
    return plain


@lru_cache(maxsize=2048)
def keyword(word: str) -> str:
    """Like `fold`, and blind to spaces, hyphens, underscores and British spelling."""
    return _as_keyword(fold(word))


def _as_keyword(folded: str) -> str:
    for mark in _PUNCTUATION:
        folded = folded.replace(mark, "")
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


class Names:
    """Names to match against. Each form of them is worked out once, and only if it is needed."""

    def __init__(self, by_fold: Mapping[str, str]) -> None:
        self._by_fold = by_fold

    @classmethod
    def of(cls, names: Iterable[str]) -> "Names":
        return cls({fold(name): name for name in names})

    @cached_property
    def plain(self) -> dict[str, str]:
        """By name: folded, and without accents."""
        return {name: unaccented(key) for key, name in self._by_fold.items()}

    @cached_property
    def _by_plain(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name, plain in self.plain.items():
            names.setdefault(plain, []).append(name)
        return names

    @cached_property
    def _keywords(self) -> dict[str, str]:
        return {name: _as_keyword(plain) for name, plain in self.plain.items()}

    def complete(self, typed: str, what: str) -> str:
        """The name that was typed in full, or else the only one that starts that way."""
        found = self._fitting(fold(typed[:LONGEST_TYPED]))
        if len(found) > 1:
            raise Refusal(f"{quoted(typed)} could be {listed(found, 'or')}. Type more of the name.")
        if not found:
            raise self.unknown(typed, what)
        return found[0]

    def _fitting(self, wanted: str) -> list[str]:
        if wanted in self._by_fold:
            return [self._by_fold[wanted]]
        if not wanted:
            return []
        plain = unaccented(wanted)
        starting = [name for key, name in self._by_fold.items() if key.startswith(wanted)]
        but_for_accents = self._by_plain.get(plain, [])
        if starting or but_for_accents:
            return list(dict.fromkeys(but_for_accents + starting))
        word = _as_keyword(plain)
        return [name for name, key in self._keywords.items() if key == word] or [
            name for name, key in self.plain.items() if plain and key.startswith(plain)
        ]

    def unknown(self, typed: str, what: str) -> Refusal:
        if near := self._near(_as_keyword(unaccented(fold(typed[:LONGEST_TYPED])))):
            advice = f"Did you mean {listed(near, 'or')}?"
        elif self._by_fold:
            advice = f"Choose from {listed(self._by_fold.values(), 'or', most=20)}."
        else:
            advice = "There are none to choose from."
        return Refusal(f"{quoted(typed)} is not {what}. {advice}")

    def _near(self, wanted: str) -> list[str]:
        keywords = self._keywords
        if starting := [
            name for name, key in keywords.items() if wanted and key.startswith(wanted)
        ]:
            return starting
        pairs = _letter_pairs(wanted)
        likely = sorted(keywords, key=lambda name: -_overlap(pairs, _letter_pairs(keywords[name])))
        likeness = {name: _likeness(keywords[name], wanted) for name in likely[:_MOST_COMPARED]}
        close = [name for name in likeness if likeness[name] >= 0.7]
        return sorted(close, key=lambda name: -likeness[name])[:3]


def _letter_pairs(word: str) -> set[tuple[str, str]]:
    return set(pairwise(f" {word[:80]} "))


def _overlap(one: set[tuple[str, str]], other: set[tuple[str, str]]) -> float:
    return len(one & other) / (len(one) + len(other))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:_LONGEST_COMPARED], other[:_LONGEST_COMPARED]).ratio()


def misspelt(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` may be a slip or a short form of. Stricter than a suggestion."""
    word = keyword(typed[:100])

    def is_near(name: str) -> bool:
        key = keyword(name)
        cut_short = len(word) >= 3 and name.isalpha() and key.startswith(word)
        return cut_short or (key[:1] == word[:1] and _likeness(key, word) >= 0.75)

    return list(filter(is_near, names))


def unknown(typed: str, names: Iterable[str], what: str) -> Refusal:
    return Names.of(names).unknown(typed, what)


def choose(typed: str, names: Iterable[str], what: str) -> str:
    """The one of the game's own words that was typed in full."""
    names, wanted = tuple(names), keyword(typed[:100])
    for name in names:
        if keyword(name) == wanted:
            return name
    raise unknown(typed, names, what)


def complete(typed: str, names: Iterable[str], what: str) -> str:
    """The name that was typed in full, or else the only one that starts that way."""
    return Names.of(names).complete(typed, what)
