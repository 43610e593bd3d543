"""Turn order.

The turn only ever rests on a visible vehicle, since a pause would give a hidden one away. GMs are
told which hidden vehicles act before it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from rules.refusal import Refusal
from rules.sheet.vehicle import V
from rules.table.house_rules import PING_TURNS
from rules.table.play import Play
from rules.table.records import Record
from rules.table.scene import Scene
from rules.table.stage import OFF_ROSTER
from rules.words import listed


@dataclass(frozen=True)
class Round(Record):
    """Like `Turn`, it has no `vehicles`, as it outlasts any of them."""

    KIND = "round"

    number: int
    order: tuple[tuple[int, str], ...]  # a vehicle, and when in the round it acts

    @property
    def mentions(self) -> Sequence[int]:
        return [id_ for id_, _ in self.order]


@dataclass(frozen=True)
class Turn(Record):
    KIND = "turn"

    place: int  # in the round's order


def start(play: Play[V]) -> str:
    return _advance(play, _new_round(play, 1), 0)


def advance(play: Play[V]) -> str:
    round_, turn = _running(play)
    current = play.after.vehicles.get(round_.order[turn.place][0])
    theirs = current is not None and not current.hidden and play.may_use(play.get(current.id))
    if not (theirs or play.viewer.gm):
        raise Refusal("Only a GM, or the player whose turn it is, can pass the turn on.")
    return _advance(play, round_, turn.place + 1)


def end(play: Play[V]) -> str:
    for record in _running(play):
        play.drop(record)
    play.announce("Turn order ends")
    return "Turn order ends"


def _running(play: Play[V]) -> tuple[Round, Turn]:
    round_, turn = play.record(Round), play.record(Turn)
    if round_ is None or turn is None:
        raise Refusal("No turn order is running. A GM begins one with /turn start.")
    return round_, turn


def _new_round(play: Play[V], number: int) -> Round:
    able = [play.get(each.id) for each in play.roster(even_hidden=True) if not each.wrecked]
    order = play.game.turn_order(play, able)
    if all(vehicle.hidden for vehicle, _ in order):
        raise Refusal("No vehicle in view can take a turn. A GM can add one, or use /turn end.")
    names = [vehicle.name for vehicle, _ in order]
    play.roll.note(f"Round {number}", listed(names, "then", most=40))
    return play.keep(Round((), number, tuple((vehicle.id, when) for vehicle, when in order)))


def _still_to_act(play: Play[V], round_: Round, first: int, unseen: list[str]) -> int | None:
    """The next place that a vehicle in view holds. Hidden ones on the way are added to `unseen`."""
    for place in range(first, len(round_.order)):
        id_ = round_.order[place][0]
        if id_ in play.after.vehicles and not (vehicle := play.get(id_)).wrecked:
            if not vehicle.hidden:
                return place
            unseen.append(vehicle.name)
    return None


def _whose_turn(round_: Round, when: str, name: str) -> str:
    return f"Round {round_.number}{', ' + when if when else ''}: {name}'s turn"


def _advance(play: Play[V], round_: Round, first: int) -> str:
    unseen: list[str] = []
    while (place := _still_to_act(play, round_, first, unseen)) is None:
        round_, first = _new_round(play, round_.number + 1), 0
    play.keep(Turn((), place))
    id_, when = round_.order[place]
    named = [play.get(id_)]
    headline = _whose_turn(round_, when, named[0].name)
    if (following := _still_to_act(play, round_, place + 1, [])) is not None:
        named.append(play.get(round_.order[following][0]))
        headline += f", then {named[1].name}{' again' if named[1].id == id_ else ''}"
    play.announce(headline, *named)
    play.pings = named[0].players if play.rule(PING_TURNS) else ()
    return f"{listed(unseen, most=3)} (hidden) first. {headline}" if unseen else headline


def _kept_in(scene: Scene) -> tuple[Round, Turn] | None:
    round_, turn = scene.records.get(Round.key_of(())), scene.records.get(Turn.key_of(()))
    return (round_, turn) if isinstance(round_, Round) and isinstance(turn, Turn) else None


def without_the_absent(scene: Scene) -> Scene:
    """For a player: the order, with no trace of vehicles that their scene lacks."""
    if not (kept := _kept_in(scene)):
        return scene
    round_, turn = kept
    earlier, later = (
        [slot for slot in slots if slot[0] in scene.vehicles]
        for slots in (round_.order[: turn.place], round_.order[turn.place + 1 :])
    )
    current = round_.order[turn.place]
    order = (*earlier, current if current[0] in scene.vehicles else (OFF_ROSTER, ""), *later)
    seen = (Round((), round_.number, order), Turn((), len(earlier)))
    return Scene(scene.vehicles, {**scene.records, **{each.key: each for each in seen}})


def describe(scene: Scene) -> list[str]:
    """Whose turn it is, and who follows."""
    if not (kept := _kept_in(scene)):
        return []
    round_, turn = kept
    slots = [(scene.vehicles.get(id_), when) for id_, when in round_.order]
    (current, when), later = slots[turn.place], slots[turn.place + 1 :]
    lines = [_whose_turn(round_, when, current.name) if current else f"Round {round_.number}"]
    earlier = [vehicle for vehicle, _ in reversed(slots[: turn.place]) if vehicle]
    if unseen := [each.name for each in takewhile(lambda vehicle: vehicle.hidden, earlier)]:
        lines.append(f"Hidden, and first: {listed(unseen[::-1], most=3)}")
    if names := [vehicle.name for vehicle, _ in later if vehicle and not vehicle.wrecked]:
        lines.append(f"Then {listed(names, most=5)}")
    return lines
