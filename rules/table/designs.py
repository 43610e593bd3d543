"""A design: roster entries made ready for another table. Several vehicles are an encounter."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from rules.refusal import Refusal
from rules.sheet.copying import replace
from rules.sheet.crew import NOBODY
from rules.sheet.kinds import LONGEST_NAME
from rules.sheet.placed import UNPLACED
from rules.sheet.vehicle import V
from rules.table.crews import Crews
from rules.table.description import GameDescription
from rules.table.request import GM
from rules.table.scene import Scene
from rules.table.stage import Stage
from rules.words import clip, fold, listed, printable

DESIGN = "design"  # the option that carries a design's pieces into a request, and so into the log


@dataclass(frozen=True)
class Label:
    """What a list of designs says of one."""

    name: str
    entries: int  # on the roster, less passengers
    passengers: int  # characters aboard those
    keeps_damage: bool

    @property
    def is_encounter(self) -> bool:
        return self.entries > 1


@dataclass(frozen=True)
class Design:
    label: Label
    pieces: list[dict[str, Any]]  # each a `Vehicle.stored`, which any later release can restore


def draw_up(
    game: GameDescription[V, Any], scene: Scene, typed: str, name: str, *, keep_damage: bool
) -> Design:
    """`typed` is the list of vehicles. With no `name`, it is named after them."""
    stage = Stage[V](scene, GM)
    chosen = _chosen(stage, typed)
    if keep_damage:
        chosen |= {each.id for id_ in chosen for each in stage.crews.characters(stage.get(id_))}
    entries = [apart(stage.get(id_), stage.crews, chosen) for id_ in sorted(chosen)]
    if not keep_damage:
        entries = [as_new(game, each) for each in entries]
    leading = [each.name for each in entries if not each.carrier]
    if len(leading) == 1:
        entries = [replace(each, **UNPLACED) for each in entries]
    name = printable(" ".join(name.split()), "A design's name", LONGEST_NAME)
    name = name or clip(listed(leading, most=2), LONGEST_NAME)
    return Design(
        Label(name, len(leading), len(entries) - len(leading), keep_damage),
        [replace(each, id=id_).stored for id_, each in enumerate(entries)],
    )


def _chosen(stage: Stage[V], typed: str) -> set[int]:
    chosen: set[int] = set()
    for name in stage.split_names(typed):
        found = stage.find(name, ("all", "wrecked"))
        if isinstance(found, str):
            chosen |= {each.id for each in stage.roster() if found == "all" or each.wrecked}
        else:
            chosen.add(found.id)
    if not chosen:
        raise Refusal("No vehicle fits that. /roster show lists them.")
    return chosen


def apart(entry: V, crews: Crews[V], company: Collection[int] = ()) -> V:
    """Without its players, or any tie to an entry whose id is not in `company`."""
    entry = replace(entry, players=())
    if (vehicle := crews.carrier(entry)) and vehicle.id not in company:
        return replace(entry, carrier="", **{name: getattr(vehicle, name) for name in UNPLACED})
    if left := {each.key for each in crews.characters(entry) if each.id not in company}:
        return replace(entry, crew=tuple(n for n in entry.aboard if fold(n) not in left) or 1)
    return entry


def as_new(game: GameDescription[V, Any], entry: V) -> V:
    """Mended, healed, reloaded and crewed."""
    mended = replace(entry.repairable(), wounds={}, rounds_left={})
    for repair in game.repairs.values():
        mended = repair(mended)
    if _was_slowed(entry, mended):  # it starts at its top speed, as a new vehicle does
        mended = replace(mended, speed=getattr(mended, mended.TOP_SPEED) or 0)
    return replace(mended, wrecked=False, crew=1 if entry.crew == NOBODY else entry.crew)


def _was_slowed(damaged: V, mended: V) -> bool:
    top = damaged.top_speed
    held_back = top is not None and top != mended.top_speed and damaged.speed >= top
    return (held_back or damaged.wrecked) and not damaged.on_foot
