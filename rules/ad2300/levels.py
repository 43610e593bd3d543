"""How badly a vehicle, or one of its systems, is damaged."""

from enum import StrEnum


class Level(StrEnum):
    """Mildest first. A sheet holds the plain `value`."""

    NONE = "none"
    SUPERFICIAL = "superficial"
    MINOR = "minor"
    MAJOR = "major"
    TOTAL = "total"

    def at_least(self, other: str) -> "Level":
        return Level(max(self, other, key=LEVELS.index))

    def at_most(self, other: str) -> "Level":
        return Level(min(self, other, key=LEVELS.index))

    def less(self, levels: int) -> "Level":
        return Level(LEVELS[max(0, LEVELS.index(self) - levels)])


LEVELS = tuple(level.value for level in Level)
