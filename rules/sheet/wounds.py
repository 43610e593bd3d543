"""One person's wounds, which are typed and exported as in `1 serious + 2 light + dead`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

_COUNTED = re.compile(r"([0-9]{1,12}) (.+)")


class Wound(NamedTuple):
    kind: str  # a game's own word, or whatever a GM has typed
    amount: int | None = None  # None for a state, such as being dead

    def __str__(self) -> str:
        return self.kind if self.amount is None else f"{self.amount} {self.kind}"


@dataclass(frozen=True)
class Wounds:
    tally: tuple[Wound, ...] = ()

    def __str__(self) -> str:
        return " + ".join(map(str, self.tally))

    def __bool__(self) -> bool:
        return bool(self.tally)

    def __contains__(self, state: str) -> bool:
        return Wound(state) in self.tally

    def amount(self, kind: str) -> int:
        return sum(each.amount or 0 for each in self.tally if each.kind == kind)

    def plus(self, wound: Wound) -> "Wounds":
        """Amounts of one kind add up, and a state is listed once."""
        if wound.amount is None:
            return self if wound in self.tally else Wounds((*self.tally, wound))
        others = [each for each in self.tally if each.kind != wound.kind or each.amount is None]
        return Wounds((*others, Wound(wound.kind, self.amount(wound.kind) + wound.amount)))


@lru_cache(maxsize=512)
def read_wounds(text: str) -> Wounds:
    def read(part: str) -> Wound:
        counted = _COUNTED.fullmatch(part)
        return Wound(counted[2], int(counted[1])) if counted else Wound(part)

    return Wounds(tuple(read(part) for part in text.split(" + ") if part))
