"""A working copy of a scene, which notes what is read and keeps hidden vehicles from players."""

from collections.abc import Collection, Iterable
from typing import Any, Generic, TypeVar, cast

from rules.refusal import Refusal
from rules.sheet.vehicle import V
from rules.table.house_rules import HouseRule
from rules.table.records import R, Record, Setting
from rules.table.request import Viewer
from rules.table.scene import Scene
from rules.words import complete, fold, keyword

T = TypeVar("T")

OFF_ROSTER = -1  # the id of a bystander, whose fate is in the trail alone


class Stage(Generic[V]):
    def __init__(self, scene: Scene, viewer: Viewer) -> None:
        self.before = scene
        self.viewer = viewer
        self._vehicles = cast(dict[int, V], dict(scene.vehicles))
        self._records = dict(scene.records)
        self.vehicles_read: set[int] = set()
        self.records_read: set[str] = set()

    @property
    def after(self) -> Scene:
        return Scene(self._vehicles, self._records)

    def roster(self, *, even_hidden: bool = False) -> list[V]:
        """To browse. Pass any that sways the result to `get`, so that a replay has it too."""
        everything = even_hidden or self.viewer.gm
        return [each for each in self._vehicles.values() if everything or not each.hidden]

    def get(self, id_: int) -> V:
        self.vehicles_read.add(id_)
        return self._vehicles[id_]

    def put(self, vehicle: V) -> V:
        if vehicle.id != OFF_ROSTER:
            self.vehicles_read.add(vehicle.id)
            self._vehicles[vehicle.id] = vehicle
        return vehicle

    def remove(self, vehicle: V) -> None:
        for record in self.records(Record, vehicle):
            self.drop(record)
        del self._vehicles[self.get(vehicle.id).id]

    def find(self, name: str | int, words: Collection[str] = ()) -> V | str:
        """A whole name wins, then one of the game's `words`, then the start of a name."""
        if isinstance(name, int):
            if name not in self._vehicles or not self._in_view((name,)):
                raise Refusal("That vehicle is no longer on the roster.")
            return self.get(name)
        roster, wanted = self.roster(), fold(name)
        for vehicle in roster:
            if vehicle.key == wanted:
                return self.get(vehicle.id)
        for word in words:
            if keyword(word) == keyword(wanted[:100]):
                return word
        if not roster:
            raise Refusal("The roster is empty. A GM adds to it with /vehicle add.")
        ids = {vehicle.name: vehicle.id for vehicle in roster}
        return self.get(ids[complete(name, ids, "on the roster")])

    def split_names(self, typed: str) -> list[str]:
        """Split at commas, except those inside a roster entry's name."""
        if "," not in typed:
            return [typed]
        keys, parts, names = {each.key for each in self.roster()}, typed.split(","), []
        while parts:
            lengths = range(min(len(parts), 41), 0, -1)
            length = next((n for n in lengths if fold(",".join(parts[:n])) in keys), 1)
            names.append(",".join(parts[:length]))
            del parts[:length]
        return [name for name in names if name.strip()] or [typed]

    def record(self, kind: type[R], *vehicles: V, slot: str = "") -> R | None:
        record = self._records.get(kind.key_of([each.id for each in vehicles], slot))
        return cast(R, self._noted(record)) if record else None

    def records(self, kind: type[R], about: V | None = None, *, public: bool = False) -> list[R]:
        """With `public`, not even a GM gets those that would bring in another, hidden vehicle."""
        found = []
        for _, record in sorted(self._records.items()):
            if not isinstance(record, kind) or (about and about.id not in record.vehicles):
                continue
            others = [each for each in record.vehicles if not about or each != about.id]
            if self._in_view(others) and not (public and self.after.hides(others)):
                found.append(self._noted(record))
        return found

    def keep(self, record: R) -> R:
        self._records[record.key] = self._noted(record)
        return record

    def drop(self, record: Record | None) -> None:
        if record:
            self._records.pop(record.key, None)

    def rule(self, rule: HouseRule[T]) -> T:
        setting = self.record(Setting, slot=rule.name)
        return cast(T, rule.kind.parse(setting.value)) if setting else rule.default

    def read(self) -> list[dict[str, Any]]:
        """The part of the starting scene that was looked at: all that a replay needs."""
        vehicles, records = self.before.vehicles, self.before.records
        return [vehicles[each].stored for each in sorted(self.vehicles_read & vehicles.keys())] + [
            records[key].stored for key in sorted(self.records_read & records.keys())
        ]

    def _noted(self, record: R) -> R:
        self.records_read.add(record.key)
        self.vehicles_read.update(record.vehicles)
        self.vehicles_read.update(each for each in record.mentions if self.before.hides([each]))
        return record

    def _in_view(self, ids: Iterable[int]) -> bool:
        return self.viewer.gm or not any(self._vehicles[each].hidden for each in ids)
