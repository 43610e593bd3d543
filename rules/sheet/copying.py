"""`dataclasses.replace` for vehicles: checked by mypy in the same way, and much quicker."""

from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(vehicle: Any, /, **changes: Any) -> Any:
        copy = object.__new__(type(vehicle))
        values = vars(copy)
        values.update(vars(vehicle), **changes)
        for cached in vehicle.CACHED:
            values.pop(cached, None)
        return copy
