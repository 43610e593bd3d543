"""The difference between two scenes: what is saved, shown and undone."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypedDict

from rules.sheet.copying import replace
from rules.sheet.kinds import dump, load
from rules.sheet.stats import stats_of
from rules.sheet.vehicle import Vehicle
from rules.table.records import Record
from rules.table.scene import Scene

WHOLE = "*"  # in place of a stat: the vehicle itself came or went


class Change(TypedDict):
    id: int
    vehicle: str
    stat: str  # a stat, `name`, `players` or WHOLE
    before: Any
    after: Any


class RecordChange(TypedDict):
    key: str
    vehicles: list[int]
    text: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None


class Diff(NamedTuple):
    changes: list[Change]
    records: list[RecordChange]


def compare(before: Scene, after: Scene) -> Diff:
    changes: list[Change] = []
    for id_, old in before.vehicles.items():
        new = after.vehicles.get(id_)
        if new is None:
            changes.append(_change(old, WHOLE, old.stored, None))
        elif new is not old:
            changes.extend(_stat_changes(old, new))
    for id_ in sorted(after.vehicles.keys() - before.vehicles.keys()):
        changes.append(_change(after.vehicles[id_], WHOLE, None, after.vehicles[id_].stored))
    records = [
        _record_change(before, after, key)
        for key in sorted(before.records.keys() | after.records.keys())
        if (was := before.records.get(key)) is not (now := after.records.get(key)) and was != now
    ]
    return Diff(changes, records)


def apply(sheet: type[Vehicle], scene: Scene, diff: Diff) -> Scene:
    vehicles, records = dict(scene.vehicles), dict(scene.records)
    for change in diff.changes:
        id_, name, value = change["id"], change["stat"], change["after"]
        if name == WHOLE and value is None:
            del vehicles[id_]
        elif name == WHOLE:
            vehicles[id_] = sheet.restore(value)
        elif stat := stats_of(sheet).get(name):
            vehicles[id_] = replace(vehicles[id_], **{stat.attribute: stat.load(value)})
        else:
            vehicles[id_] = replace(vehicles[id_], **{name: load(value)})
    for each in diff.records:
        if each["after"] is None:
            del records[each["key"]]
        else:
            records[each["key"]] = Record.restore(each["after"])
    return Scene(dict(sorted(vehicles.items())), records)


def backwards(diff: Diff) -> Diff:
    def swapped(changes: Sequence[Any]) -> list[Any]:
        return [each | {"before": each["after"], "after": each["before"]} for each in changes]

    return Diff(swapped(diff.changes), swapped(diff.records))


def _change(vehicle: Vehicle, stat: str, before: Any, after: Any) -> Change:
    return Change(id=vehicle.id, vehicle=vehicle.name, stat=stat, before=before, after=after)


def _stat_changes(old: Vehicle, new: Vehicle) -> Iterable[Change]:
    before, after = vars(old), vars(new)
    stats = [(name, each.attribute) for name, each in stats_of(type(old)).items()]
    for name, attribute in (("name", "name"), ("players", "players"), *stats):
        was, now = before[attribute], after[attribute]
        if was is not now and was != now:
            yield _change(new, name, dump(was), dump(now))


def _record_change(before: Scene, after: Scene, key: str) -> RecordChange:
    old, new = before.records.get(key), after.records.get(key)
    record = new or before.records[key]
    text = new.describe(after.names(new)) if new else record.ended(before.names(record))
    if old and new and text == old.describe(after.names(old)):
        text = ""
    return RecordChange(
        key=key,
        vehicles=list(record.vehicles),
        text=text,
        before=old.stored if old else None,
        after=new.stored if new else None,
    )
