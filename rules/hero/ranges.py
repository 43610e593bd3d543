"""The range table."""

from bisect import bisect_left

from rules.numbers import Number

_UP_TO = (8, 16, 32, 64, 125, 250, 500, *(km * 1000 for km in (1, 2, 4, 8, 16, 32, 64, 125, 250)))


def range_penalty(distance: Number) -> int:
    steps, reach = bisect_left(_UP_TO, distance), _UP_TO[-1] * 2
    while distance > reach:
        steps, reach = steps + 1, reach * 2
    return -2 * steps
