"""The order of turns, as it is kept and as it is told.

A hidden vehicle has no place in the order that is kept, so that passing the turn is the same
public entry with or without one. A GM is told, privately, when it would act.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.declarations.fight import TURN_NEXT
from rules.dice.cup import Cup
from rules.dice.trail import Trail
from rules.sheet.vehicle import Vehicle
from rules.table.description import GameDescription
from rules.table.play import Play
from rules.table.records import Record
from rules.table.request import Request
from rules.table.scene import Scene
from rules.table.stage import OFF_ROSTER
from rules.words import listed


@dataclass(frozen=True)
class Round(Record):
    """Like `Turn`, it has no `vehicles`, as it outlasts any of them."""

    KIND = "round"

    number: int
    order: tuple[tuple[int, str], ...]  # a vehicle, and when in the round it acts
    public: bool = False  # release 1.0.0 kept hidden vehicles in the order too

    @property
    def ids(self) -> list[int]:
        return [id_ for id_, _ in self.order]

    @property
    def mentions(self) -> Sequence[int]:
        return [] if self.public else self.ids

    def whose_turn(self, place: int, name: str) -> str:
        when = self.order[place][1]
        return f"Round {self.number}{', ' + when if when else ''}: {name}'s turn"


@dataclass(frozen=True)
class Turn(Record):
    KIND = "turn"

    place: int  # in the round's order


def kept_in(scene: Scene) -> tuple[Round, Turn] | None:
    round_, turn = scene.records.get(Round.key_of(())), scene.records.get(Turn.key_of(()))
    return (round_, turn) if isinstance(round_, Round) and isinstance(turn, Turn) else None


def takes_turns(scene: Scene, id_: int) -> bool:
    vehicle = scene.vehicles.get(id_)
    return vehicle is not None and not (vehicle.wrecked or vehicle.hidden)


def describe(game: GameDescription[Any, Any], scene: Scene) -> list[str]:
    """Whose turn it is, and who follows."""
    if not (kept := kept_in(scene)):
        return []
    round_, turn = kept
    current = scene.vehicles.get(round_.ids[turn.place])
    later = [
        scene.vehicles[id_].name for id_ in round_.ids[turn.place + 1 :] if takes_turns(scene, id_)
    ]
    lines = [
        round_.whose_turn(turn.place, current.name) if current else f"Round {round_.number}",
        hidden_and_first(game, scene),
        f"Then {listed(later, most=5)}" if later else "",
    ]
    return [each for each in lines if each]


def hidden_and_first(game: GameDescription[Any, Any], scene: Scene) -> str:
    """The hidden vehicles that would have acted since the turn before this one."""
    hidden = [each for each in scene.vehicles.values() if each.hidden and not each.wrecked]
    if not hidden or not (kept := kept_in(scene)):
        return ""
    round_, turn = kept
    in_view = [id_ for id_ in round_.ids if id_ in scene.vehicles and not scene.hides([id_])]
    gaps = _gaps(
        game, scene, [v for v in scene.vehicles.values() if v.id in in_view or v in hidden]
    )

    earlier = [id_ for id_ in round_.ids[: turn.place] if id_ in in_view]
    turns_taken = [count for count, id_ in enumerate(earlier, 1) if takes_turns(scene, id_)]
    due = gaps[max(turns_taken, default=0) : len(earlier) + 1]
    if round_.number > 1 and not turns_taken:
        due.insert(0, gaps[-1])
    names = dict.fromkeys(name for gap in due for name in gap)
    return f"Hidden, and first: {listed(names, most=5)}" if names else ""


def _gaps(
    game: GameDescription[Any, Any], scene: Scene, vehicles: list[Vehicle]
) -> list[list[str]]:
    """The hidden who act before each turn in view, and last those who end the round.

    Where the order is rolled, they are placed as if every die were middling.
    """
    middling = Trail(Cup(lambda sides: (sides + 1) // 2))
    play = Play(game, scene, Request(TURN_NEXT.name, {}), middling)
    gaps: list[list[str]] = [[]]
    for vehicle, _ in game.turn_order(play, vehicles):
        if vehicle.hidden:
            gaps[-1].append(vehicle.name)
        else:
            gaps.append([])
    return gaps


def without_the_absent(scene: Scene) -> Scene:
    """For a player: the order, with no trace of vehicles that their scene lacks."""
    if not (kept := kept_in(scene)):
        return scene
    round_, turn = kept
    earlier, later = (
        [slot for slot in slots if slot[0] in scene.vehicles]
        for slots in (round_.order[: turn.place], round_.order[turn.place + 1 :])
    )
    current = round_.order[turn.place]
    order = (*earlier, current if current[0] in scene.vehicles else (OFF_ROSTER, ""), *later)
    seen = (Round((), round_.number, order, public=True), Turn((), len(earlier)))
    return Scene(scene.vehicles, {**scene.records, **{each.key: each for each in seen}})
