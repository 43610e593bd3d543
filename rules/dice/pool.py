"""A handful of like dice, and how it is read."""

from collections.abc import Callable
from dataclasses import dataclass

MOST_DICE = 1000
MOST_EXPLOSIONS = 50


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    keep: int | None = None
    keep_lowest: bool = False
    explode: bool = False
    scores: tuple[int, ...] | None = None  # what each face counts, where that is not its number

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}{'!' if self.explode else ''}"
        if self.keep is not None:
            text += f"{'kl' if self.keep_lowest else 'kh'}{self.keep}"
        return text

    def score(self, face: int) -> int:
        return self.scores[face - 1] if self.scores else face

    def throw(self, draw: Callable[[int], int]) -> int:
        """The total of one throw. An exploded die is kept or dropped as one."""
        values = [self._throw_one(draw) for _ in range(self.count)]
        if self.keep is not None:
            values = sorted(values, reverse=not self.keep_lowest)[: self.keep]
        return sum(values)

    def _throw_one(self, draw: Callable[[int], int]) -> int:
        face = draw(self.sides)
        if not self.explode:
            return self.score(face)
        total = face
        for _ in range(MOST_EXPLOSIONS):
            if face != self.sides:
                break
            face = draw(self.sides)
            total += face
        return total


D6, D10, D20, D100 = Dice(1, 6), Dice(1, 10), Dice(1, 20), Dice(1, 100)


def d6(count: int) -> Dice:
    return Dice(count, 6)
