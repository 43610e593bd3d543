"""Where faces come from: those typed at the table first, then a generator."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.dice.pool import MOST_DICE
from rules.refusal import Refusal
from rules.words import quoted

Draw: TypeAlias = Callable[[int], int]
"""Given a die's sides, gives a face from 1 to that many."""

_ZERO_IS_HIGHEST = (10, 100, 1000)


class Die(NamedTuple):
    sides: int
    face: int
    typed: bool


_die = lru_cache(maxsize=1024)(Die)  # finding one takes a third of the time of making one


class Cup:
    """Deals the dice of one command, and remembers them all."""

    def __init__(self, draw: Draw, typed: str = "") -> None:
        self._draw = draw
        self._typed = _read_faces(typed)[::-1] if typed else []  # the next one last
        self.dealt: list[Die] = []

    @property
    def left_over(self) -> list[str]:
        return [face for face in reversed(self._typed) if face != "?"]

    def deal(self, sides: int) -> int:
        if len(self.dealt) >= MOST_DICE:
            raise Refusal(f"That takes more than {MOST_DICE:,} dice, the limit for one command.")
        typed = self._typed.pop() if self._typed else "?"
        face = self._draw(sides) if typed == "?" else self._typed_face(typed, sides)
        self.dealt.append(_die(sides, face, typed != "?"))
        return face

    def _typed_face(self, typed: str, sides: int) -> int:
        face = int(typed)
        if face == 0 and sides in _ZERO_IS_HIGHEST:
            return sides
        if not 1 <= face <= sides:
            raise Refusal(
                f"Die number {len(self.dealt) + 1} is a d{sides}, which has no {typed}. "
                f"Type 1 to {sides} there, or ? to have it rolled."
            )
        return face


def _read_faces(typed: str) -> list[str]:
    faces = re.findall(r"\?|[^\s,;?]+", typed)
    if len(faces) > MOST_DICE:
        raise Refusal(f"One command takes up to {MOST_DICE:,} dice.")
    for face in faces:
        if not re.fullmatch(r"\?|[0-9]{1,7}", face):
            raise Refusal(
                f"{quoted(face)} is not a die face. Type the faces in order, such as 3 4 ? 6."
            )
    return faces
