"""The stats of a vehicle that can be placed on a road."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.sheet.kinds import Amount, OneOf
from rules.sheet.stats import stat
from rules.sheet.units import DISTANCE
from rules.sheet.vehicle import Vehicle

UP, DOWN = "up", "down"
FARTHEST = 10_000_000
PLACE = Amount(-FARTHEST, FARTHEST, DISTANCE.unit, DISTANCE.conversions, places=0)
UNPLACED: Mapping[str, Any] = {"at": 0, "heading": UP, "offset": 0}


@dataclass(frozen=True, kw_only=True)
class RoadVehicle(Vehicle):
    at: int = stat(0, PLACE, "its place along the road")
    heading: str = stat(UP, OneOf(UP, DOWN), "up is towards larger places")
    offset: int = stat(0, PLACE, "how far beside the road; it then stays where it is")
