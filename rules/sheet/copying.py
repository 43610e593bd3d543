"""`dataclasses.replace` for vehicles, less the slow `__init__`: odds copy thousands of them."""

from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _field_names(sheet: type) -> frozenset[str]:
    return frozenset(each.name for each in fields(sheet))


if TYPE_CHECKING:  # mypy then checks each call's fields too
    from dataclasses import replace
else:

    def replace(vehicle: Any, /, **changes: Any) -> Any:
        known = _field_names(type(vehicle))
        if not changes.keys() <= known:
            raise TypeError(f"{type(vehicle).__name__} has no {sorted(changes.keys() - known)}")
        copy = object.__new__(type(vehicle))
        values = vars(copy)
        values.update(vars(vehicle), **changes)
        for worked_out in values.keys() - known:  # cached properties, which may now be wrong
            del values[worked_out]
        return copy
