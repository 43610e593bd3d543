"""The requests that an entry's standing orders make."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rules.card.outlook import Outlook
from rules.card.trial import objection
from rules.common.gaps import Chase
from rules.declarations.command import Command
from rules.declarations.fight import ESCAPE, HIT, RAM, SKID, SPEED
from rules.numbers import digits
from rules.refusal import Refusal
from rules.road.course import is_laid
from rules.road.records import Pursuit
from rules.sheet.orders import Order, Verb, read_orders
from rules.sheet.vehicle import Vehicle
from rules.table.crews import Crews
from rules.table.request import GM, PUBLIC, Request
from rules.table.ruleset import Ruleset
from rules.table.scene import Scene
from rules.table.weapons import Arc
from rules.view import see_scene

_TRIED_ON_A_SIDE = 3  # those further off on the same side are no easier to reach


class Deed(NamedTuple):
    command: Command
    options: dict[str, Any]


class Npc:
    """One entry in the scene as it stands. It picks its targets from those in view."""

    def __init__(self, game: Ruleset[Any], scene: Scene, vehicle_id: int) -> None:
        self._game, self.scene = game, scene
        self._outlook = Outlook(game, _known_to(scene, vehicle_id), GM, vehicle_id)
        self.vehicle = self._outlook.vehicle

    @property
    def orders(self) -> tuple[Order, ...]:
        if given := orders_of(self._outlook.play.crews, self.vehicle):
            return given
        return (Order(Verb.SHOOT),) if self._guns() and not self.vehicle.hidden else ()

    def check(self) -> Deed | None:
        """One that it owes, and can roll."""
        deed = Deed(SKID, {"vehicle": [self.vehicle.id]})
        return deed if self._outlook.owes_a_check and not self._objection(deed) else None

    def speed_up(self) -> Deed | None:
        """As fast as it may go by the end of this action."""
        vehicle = self.vehicle
        fastest = vehicle.top_speed or 0
        if vehicle.most_gain is not None:
            fastest = min(fastest, vehicle.speed + vehicle.most_gain)
        deed = Deed(SPEED, {"vehicle": [vehicle.id], "to": digits(fastest)})
        return deed if fastest > vehicle.speed and not self._objection(deed) else None

    def deed_for(self, order: Order) -> Deed | None:
        """None where there is nothing to do. Refused, it says what stopped the likeliest way."""
        objections = []
        for deed in self._ways(order):
            if deed is None or not (why := self._objection(deed)):
                return deed
            objections.append(why)
        raise Refusal(objections[0])

    def _objection(self, deed: Deed) -> str:
        return objection(self._game, self.scene, Request(deed.command.name, deed.options, GM))

    def _ways(self, order: Order) -> Iterable[Deed | None]:
        own = {"vehicle": [self.vehicle.id]}
        match order.verb:
            case Verb.HOLD:
                return [None]
            case Verb.SHOOT:
                return self._shots(order)
            case Verb.RAM:
                return [Deed(RAM, own | {"target": [each.id]}) for each in self._targets(order)]
            case Verb.CHASE:
                return self._pursuit(self._targets(order)[0])
            case Verb.FLEE if self._outlook.is_chased and not order.name:
                return [Deed(ESCAPE, own)]
            case Verb.FLEE:
                return [Deed(ESCAPE, own | {"pursuer": [self._targets(order)[0].id]})]

    def _guns(self) -> list[tuple[int, str]]:
        """Each gunner and weapon. A passenger leaves a player's weapons alone."""
        crews = self._outlook.play.crews
        weapons = self._outlook.weapons
        return [(gunner.id, name) for gunner, mount, name in weapons if not crews.players(mount)]

    def _shots(self, order: Order) -> Iterator[Deed]:
        if not (guns := self._guns()):
            raise Refusal("It has no weapon.")
        for target in self._targets(order):
            for gunner, weapon in guns:
                yield Deed(HIT, {"attacker": [gunner], "target": [target.id], "damage": weapon})

    def _targets(self, order: Order) -> list[Vehicle]:
        play = self._outlook.play
        if order.name:
            named = play.find(order.name)
            assert not isinstance(named, str)
            if named.wrecked:
                raise Refusal(f"{named.name} is out of the fight.")
            return [named]
        nearest, tried = [], Counter[Arc | None]()
        for other in self._outlook.others:
            company = play.crews.company(other.entry)
            if other.is_enemy and any(map(play.crews.can_act, company)):
                tried[other.side] += 1
                if tried[other.side] <= _TRIED_ON_A_SIDE:
                    nearest.append(other.entry)
        if not nearest:
            raise Refusal("No enemy is in view. The stat team says who is on which side.")
        return nearest

    def _pursuit(self, target: Vehicle) -> Iterable[Deed | None]:
        play, vehicle = self._outlook.play, self.vehicle
        quarry = play.crews.company(target)[0]
        if ways := self._game.own_chase(vehicle, quarry):
            return [Deed(*each) for each in ways]
        chases = (*play.browse(Chase), *play.browse(Pursuit))
        pursuers = sorted(each.vehicles[1] for each in chases if each.vehicles[0] == quarry.id)
        chase = Deed(ESCAPE, {"vehicle": [quarry.id], "pursuer": [vehicle.id]})
        if vehicle.id not in pursuers:
            return [chase]
        # A road moves the chase itself. Off one, an action moves every pursuer, so one plays it.
        leader = next(filter(self._is_ordered_to_chase, pursuers))
        return [None if is_laid(play) or leader != vehicle.id else chase]

    def _is_ordered_to_chase(self, id_: int) -> bool:
        play = self._outlook.play
        return any(each.verb is Verb.CHASE for each in orders_of(play.crews, play.get(id_)))


def orders_of(crews: Crews[Any], entry: Vehicle) -> tuple[Order, ...]:
    """Its own, or else those of a character at its wheel. None bind one that has a player."""
    if crews.players(entry):
        return ()
    driver = crews.driver(entry)
    return read_orders(entry.orders or (driver.sheet.orders if driver else ""))


def _known_to(scene: Scene, vehicle_id: int) -> Scene:
    """What is in view, and itself."""
    entry = scene.vehicles[vehicle_id]
    if not entry.hidden:
        return see_scene(scene, PUBLIC).scene
    own = {each.id for each in Crews(scene.vehicles).company(entry)}
    vehicles = {id_: each for id_, each in scene.vehicles.items() if id_ in own or not each.hidden}
    records = {k: each for k, each in scene.records.items() if vehicles.keys() >= {*each.vehicles}}
    return Scene(vehicles, records)
