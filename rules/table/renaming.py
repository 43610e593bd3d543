"""Numbering newcomers whose names are taken, and keeping whole all that names them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Generic

from rules.sheet.copying import replace
from rules.sheet.kinds import LONGEST_NAME
from rules.sheet.orders import read_orders
from rules.sheet.vehicle import V
from rules.table.crews import Crews
from rules.table.stage import Stage
from rules.words import fold

_NUMBERED = re.compile(r"(?P<stem>.+) (?P<number>[1-9][0-9]?)")  # Raider 2, but not Boeing 747


def fitted_in(stage: Stage[V], newcomers: Sequence[V]) -> list[V]:
    """The newcomers, under names that are free on this roster."""
    names, crews = _FreeNames(stage, newcomers), Crews(dict(enumerate(newcomers)))
    renamed = {each.key: names.numbered(each.name) for each in newcomers if names.taken(each.name)}
    fitted = []
    for entry in newcomers:
        characters = {each.key for each in crews.characters(entry)}
        aboard = names.for_extras(entry, characters)
        aboard |= {key: renamed[key] for key in characters & renamed.keys()}
        entry = replace(
            _with_people_renamed(entry, aboard),
            name=renamed.get(entry.key, entry.name),
            carrier=renamed.get(fold(entry.carrier), entry.carrier),
        )
        fitted.append(_with_orders_renamed(entry, renamed))
    return fitted


def with_its_own_extras(stage: Stage[V], vehicle: V) -> V:
    """For a copy, which gets its own name some other way."""
    return _with_people_renamed(vehicle, _FreeNames(stage, [vehicle]).for_extras(vehicle, set()))


class _FreeNames(Generic[V]):
    def __init__(self, stage: Stage[V], newcomers: Sequence[V]) -> None:
        self._stage = stage
        self._roster = {each.key: each for each in stage.roster(even_hidden=True)}
        self._spoken_for = {fold(n) for each in newcomers for n in (each.name, *each.aboard)}

    def taken(self, name: str) -> bool:
        holder = self._roster.get(fold(name))
        if holder:
            self._stage.get(holder.id)  # so that a replay finds it taken too
        return holder is not None

    def numbered(self, name: str) -> str:
        unclaimed = (each for each in _successors(name) if fold(each) not in self._spoken_for)
        free = next(each for each in unclaimed if not self.taken(each))
        self._spoken_for.add(fold(free))
        return free

    def for_extras(self, vehicle: V, characters: set[str]) -> dict[str, str]:
        """New names, by the old ones folded, for extras who are a character's namesakes.

        Or that character would be taken out of their own seat and put in this one.
        """
        names = vehicle.crew if isinstance(vehicle.crew, tuple) and not vehicle.on_foot else ()
        return {
            key: self.numbered(name)
            for name in names
            if (key := fold(name)) not in characters
            and key in self._roster
            and self._roster[key].on_foot
            and self.taken(name)
        }


def _successors(name: str) -> Iterator[str]:
    match = _NUMBERED.fullmatch(name)
    stem, last = (match["stem"], int(match["number"])) if match else (name, 1)
    for number in count(last + 1):
        ending = f" {number}"
        yield stem[: LONGEST_NAME - len(ending)].rstrip() + ending


def _with_people_renamed(vehicle: V, renamed: Mapping[str, str]) -> V:
    if not renamed:
        return vehicle
    return replace(
        vehicle,
        crew=tuple(renamed.get(fold(name), name) for name in vehicle.aboard),
        wounds={renamed.get(fold(name), name): tally for name, tally in vehicle.wounds.items()},
    )


def _with_orders_renamed(vehicle: V, renamed: Mapping[str, str]) -> V:
    orders = (
        order._replace(name=renamed.get(fold(order.name), order.name))
        for order in read_orders(vehicle.orders)
    )
    return replace(vehicle, orders=", ".join(map(str, orders)))
