"""A resist: d100, read 00–99, at or under the rating."""

from rules.chaos.sheet import Ride
from rules.dice.pool import Dice
from rules.dice.roller import Question, verdict
from rules.numbers import Number, show, signed
from rules.table.play import Play

HINDERED = -20
ALWAYS_FAILS, ALWAYS_PASSES = 99, 0

_PERCENTILE = Dice(1, 100, scores=(*range(1, 100), 0))


def resists(play: Play[Ride], name: str, rating: int, *, hindered: bool) -> bool:
    target = rating + HINDERED if hindered else rating

    def read(total: Number) -> bool:
        return total == ALWAYS_PASSES or (total <= target and total != ALWAYS_FAILS)

    working = f" ({rating} {signed(HINDERED)} hindered)" if hindered else ""
    against = f"needs {show(target)} or less{working}"
    return play.roll.ask(Question(f"Resist {name} loss", _PERCENTILE, (), read, verdict, against))
