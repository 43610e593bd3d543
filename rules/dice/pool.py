"""A handful of like dice, and how it is read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

MOST_DICE = 1000
MOST_EXPLOSIONS = 50
NO_FACES = range(0)


@dataclass(frozen=True)
class Dice:
    """Each die is rerolled, then explodes, and then is kept or dropped as one."""

    count: int
    sides: int
    keep: int | None = None
    keep_lowest: bool = False
    explode: bool = False
    scores: tuple[int, ...] | None = None  # what each face counts, where that is not its number
    drop: int = 0  # from the end that is not kept
    explode_on: range = NO_FACES  # in place of the top face
    reroll: range = NO_FACES
    reroll_again: bool = False
    successes: range = NO_FACES  # these faces count 1, and the others nothing
    failures: range = NO_FACES  # these take a success away
    least: int = 0  # a lower face counts as this

    def __str__(self) -> str:
        return self.notation

    @cached_property
    def notation(self) -> str:
        text = f"{self.count}d{self.kind}"
        if self.reroll:
            text += f"{'rr' if self.reroll_again else 'ro'}{self._written(self.reroll)}"
        if self.explode:
            text += f"e{self._written(self.explode_on)}" if self.explode_on else "!"
        if self.least:
            text += f"mi{self.least}"
        if self.keep is not None:
            text += f"{'kl' if self.keep_lowest else 'kh'}{self.keep}"
        if self.drop:
            text += f"{'dh' if self.keep_lowest else 'dl'}{self.drop}"
        if self.successes:
            text += f"cs{self._written(self.successes)}"
        if self.failures:
            text += f"f{self._written(self.failures)}"
        return text

    def _written(self, faces: range) -> str:
        if len(faces) == 1:
            return f"={faces[0]}"
        return f"≥{faces[0]}" if faces[-1] == self.sides else f"≤{faces[-1]}"

    @property
    def kind(self) -> str:
        return str(self.sides)

    @cached_property
    def kept(self) -> int:
        return max(0, self.count - self.drop) if self.keep is None else min(self.keep, self.count)

    @cached_property
    def exploding(self) -> range:
        if not self.explode:
            return NO_FACES
        return self.explode_on or range(self.sides, self.sides + 1)

    @cached_property
    def is_plain(self) -> bool:
        """Whether each die is one face, which counts as its number."""
        return not (self.explode or self.scores or self.reroll or self.successes or self.least)

    @cached_property
    def is_single(self) -> bool:
        """Whether the total is one face, as it lies."""
        return self.is_plain and self.count == self.kept == 1

    def score(self, face: int) -> int:
        if self.successes:
            return (face in self.successes) - (face in self.failures)
        return self.scores[face - 1] if self.scores else max(face, self.least)

    def throw(self, draw: Callable[[int], int]) -> int:
        """The total of one throw."""
        if self.is_single:
            return draw(self.sides)
        if self.is_plain:
            values = list(map(draw, [self.sides] * self.count))
        else:
            values = [self._throw_one(draw) for _ in range(self.count)]
        if self.kept < self.count:
            values.sort(reverse=not self.keep_lowest)
            del values[self.kept :]
        return sum(values)

    def _throw_one(self, draw: Callable[[int], int]) -> int:
        total = 0
        for _ in range(1 + MOST_EXPLOSIONS):
            face = self._standing_face(draw)
            total += self.score(face)
            if face not in self.exploding:
                break
        return total

    def _standing_face(self, draw: Callable[[int], int]) -> int:
        face = draw(self.sides)
        while face in self.reroll:
            face = draw(self.sides)
            if not self.reroll_again:
                break
        return face


@dataclass(frozen=True)
class FateDice(Dice):
    """Faces 1, 2 and 3 are minus, blank and plus."""

    sides: int = 3
    scores: tuple[int, ...] | None = (-1, 0, 1)

    @property
    def kind(self) -> str:
        return "F"


@dataclass(frozen=True)
class TensAndUnits(Dice):
    """Two dice that are read as the digits of one number."""

    @cached_property
    def notation(self) -> str:
        return f"d{self.sides}{self.sides}"

    def throw(self, draw: Callable[[int], int]) -> int:
        return 10 * draw(self.sides) + draw(self.sides)


D6, D10, D20, D100 = Dice(1, 6), Dice(1, 10), Dice(1, 20), Dice(1, 100)
D66 = TensAndUnits(2, 6)


def d6(count: int) -> Dice:
    return Dice(count, 6)
