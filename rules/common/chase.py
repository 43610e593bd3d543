"""A chase or a race: a gap in metres for each pursuer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from rules.common import control
from rules.common.control import NO_MODIFIER as NO_MODIFIER
from rules.common.sketch import track
from rules.common.verdicts import WRECKED
from rules.dice.roller import HOUSE, Modifier
from rules.dice.verdict import Verdict
from rules.numbers import Number, exact, show
from rules.refusal import Refusal
from rules.sheet.units import DISTANCE, metres
from rules.sheet.vehicle import V
from rules.table.play import MOST_NAMED, Play
from rules.table.records import Record
from rules.table.ruleset import HouseRule
from rules.words import listed

ESCAPE_DISTANCE: HouseRule[Number] = HouseRule(
    "escape_distance", 1000, DISTANCE, "the gap at which a pursuer is shaken off"
)
STARTING_GAP = 100
CHASE_OPTIONS = ("vehicle", "pursuer", "maneuver", "distance", "speed", "pursuer_situation")
RACING = "race"
RACE = {RACING: "nobody is caught; the result names the leader"}

ESCAPES = Verdict("escapes", "Escapes")
CAUGHT = Verdict("caught", "Caught")
LEVEL = Verdict("level", "Level")
GAP_GROWS = Verdict("gap grows", "The gap grows")
GAP_HOLDS = Verdict("gap holds", "The gap holds")
GAP_SHRINKS = Verdict("gap shrinks", "The gap shrinks")


def leads(name: str) -> Verdict:
    return Verdict("leads", f"{name} leads", (name,))


@dataclass(frozen=True)
class Chase(Record):
    """Its vehicles are the quarry, then the pursuer."""

    KIND = "chase"

    gap: Number
    race: bool = False

    def describe(self, names: Sequence[str]) -> str:
        quarry, pursuer = names if self.gap >= 0 else names[::-1]
        gap = max(self.gap, -self.gap)
        if not self.gap:
            return f"{pursuer} is alongside {quarry}"
        return f"{pursuer} {'trails' if self.race else 'chases'} {quarry} by {metres(gap)}"

    def ended(self, names: Sequence[str]) -> str:
        return f"{names[1]} no longer chases {names[0]}"


@dataclass(frozen=True)
class Driving(Generic[V]):
    """What a game brings to a chase."""

    drive: control.Drive[V]
    movement: Callable[[Play[V], V], Number]  # metres in one action
    after_turn: Callable[[Play[V], V], None] = lambda _play, _vehicle: None

    def skid(self, play: Play[V]) -> str:
        vehicle = play.driver()
        headline = control.skid(play, vehicle, self.drive)
        self.after_turn(play, vehicle)
        return headline

    def escape(self, play: Play[V]) -> str:
        quarry = play.actor()
        chases = open_chases(play, quarry)
        their_situation = play.situations("pursuer_situation")
        if their_situation:
            pursuers = [play.get(chase.vehicles[1]) for chase in chases]
            play.require_say_over(pursuers, "give a pursuer a situation")
        unrolled = [name for name in {**play.situation, **their_situation} if name != RACING]
        if unrolled and not play.given("maneuver"):
            play.roll.note("Not needed without a manoeuvre", listed(unrolled))
        self._drive(play, quarry, play.situation, play.modifier, chases)
        for chase in chases:
            self._drive(play, play.get(chase.vehicles[1]), their_situation, NO_MODIFIER, chases)
        fled = self._moved(play, quarry.id)
        moves = [fled - self._moved(play, chase.vehicles[1]) for chase in chases]
        for chase, move in zip(chases, moves, strict=True):
            pursuer = play.get(chase.vehicles[1])
            play.roll.note(
                f"Gap to {pursuer.name}",
                f"{show(chase.gap)} + {show(fled)} fled − {show(fled - move)} gained = "
                f"{metres(chase.gap + move)}",
                HOUSE,
            )
        for id_ in (quarry.id, *(chase.vehicles[1] for chase in chases)):
            self.after_turn(play, play.get(id_))
        far = play.rule(ESCAPE_DISTANCE)
        return close_chases(play, quarry, chases, moves, lambda _pursuer, gap: gap >= far)

    def _drive(
        self,
        play: Play[V],
        vehicle: V,
        situation: Mapping[str, int],
        modifier: Modifier,
        chases: Sequence[Chase],
    ) -> None:
        """The manoeuvre, which settles a check that is owed; or else that check alone."""
        if control.is_runaway(vehicle):
            with play.roll.part():
                control.run_away(play, vehicle)
        elif vehicle.on_foot or vehicle.driverless or vehicle.immobile:
            return
        elif play.given("maneuver"):
            with play.roll.part():
                play.roll.note("Result", self.drive(play, vehicle, situation, modifier))
        elif not control.roll_owed_check(play, vehicle):
            return
        everyone = [chases[0].vehicles[0], *(chase.vehicles[1] for chase in chases)]
        state = [(self._moved(play, each), play.get(each).wrecked) for each in everyone]
        play.roll.merge((vehicle.id, *state))

    def _moved(self, play: Play[V], id_: int) -> Number:
        vehicle = play.get(id_)
        if id_ in play.travelled:
            return play.travelled[id_]
        stuck = vehicle.wrecked or vehicle.driverless or vehicle.immobile
        return 0 if stuck else self.movement(play, vehicle)


def open_chases(play: Play[V], quarry: V) -> list[Chase]:
    """The chases that this action moves, at their starting gaps. Naming a pursuer adds it."""
    play.require_moving_order(quarry)
    running = {c.vehicles[1]: c for c in play.records(Chase, quarry) if c.vehicles[0] == quarry.id}
    typed = play.vehicles("pursuer") if play.given("pursuer") else []
    named = [play.driven_by(each) if each.carrier else each for each in typed]
    for pursuer in named:
        if pursuer.id == quarry.id:
            raise Refusal(f"{quarry.name} cannot chase itself. Name another pursuer.")
        if pursuer.wrecked:
            raise Refusal(f"{pursuer.name} is wrecked and cannot give chase. Name another pursuer.")
    for id_ in [each for each in running if play.get(each).wrecked or play.get(each).carrier]:
        play.drop(running.pop(id_))
    chosen = list(dict.fromkeys(each.id for each in named)) or list(running)
    everyone = list(dict.fromkeys([*chosen, *running]))
    if not everyone:
        raise Refusal(f"Nobody is chasing {quarry.name} yet. Name a pursuer.")
    if len(everyone) > MOST_NAMED:
        raise Refusal(f"A chase takes up to {MOST_NAMED} pursuers.")
    distance = play.distance()
    play.once_only.update(("distance", "pursuer"))
    race = RACING in play.situation or any(chase.race for chase in running.values())
    if race and not all(chase.race for chase in running.values()):
        play.require_gm("turn a chase into a race")
    if any(distance not in {None, running[id_].gap} for id_ in chosen if id_ in running):
        play.require_gm("change the gap in a chase that is running")

    def starting_gap(id_: int) -> Number:
        if distance is not None and id_ in chosen:
            return distance
        return running[id_].gap if id_ in running else STARTING_GAP

    return [Chase((quarry.id, id_), starting_gap(id_), race) for id_ in everyone]


def close_chases(
    play: Play[V],
    quarry: V,
    chases: Sequence[Chase],
    moves: Sequence[Number],
    is_shaken_off: Callable[[V, Number], bool],
) -> str:
    """Move each gap, end the chases that are over, and give the headline."""
    race = chases[0].race
    gaps: dict[str, Number] = {}
    still_on: dict[str, Number] = {}
    for chase, move in zip(chases, moves, strict=True):
        pursuer = play.get(chase.vehicles[1])
        gap = gaps[pursuer.name] = exact(chase.gap + move if race else max(0, chase.gap + move))
        if pursuer.wrecked or (not race and is_shaken_off(pursuer, gap)):
            play.drop(chase)
            play.roll.note("Out of the chase", pursuer.name, HOUSE)
        else:
            play.keep(Chase(chase.vehicles, gap, race))
            still_on[pursuer.name] = gap
    play.picture = track([(quarry.name, 0), *((name, -gap) for name, gap in gaps.items())])
    if not still_on or play.get(quarry.id).wrecked:
        play.repeatable = False
    verdict, headline = _standing(play.get(quarry.id), still_on, chases)
    play.roll.settle(verdict)
    return headline


def _standing(
    quarry: V, gaps: Mapping[str, Number], chases: Sequence[Chase]
) -> tuple[Verdict, str]:
    if quarry.wrecked:
        return WRECKED, f"{quarry.name} is wrecked, and the chase is over"
    if not gaps and chases[0].race:
        return leads(quarry.name), f"{quarry.name} is the only one left in the race"
    if not gaps:
        return ESCAPES, f"{quarry.name} escapes"
    nearest, gap = min(gaps.items(), key=lambda item: item[1])
    if chases[0].race:
        return _race_standing({quarry.name: 0, **gaps})
    if not gap:
        caught_by = listed((name for name, each in gaps.items() if not each), most=2)
        return CAUGHT, f"{quarry.name} is caught by {caught_by}"
    was = min(chase.gap for chase in chases)
    trend = GAP_HOLDS if gap == was else GAP_GROWS if gap > was else GAP_SHRINKS
    return trend, f"{quarry.name} is {metres(gap)} ahead of {nearest}"


def _race_standing(behind: Mapping[str, Number]) -> tuple[Verdict, str]:
    first, second, *_ = sorted(behind.values())
    leaders = [name for name, gap in behind.items() if gap == first]
    if len(leaders) > 1:
        return LEVEL, f"{listed(leaders, most=3)} are level"
    return leads(leaders[0]), f"{leaders[0]} leads by {metres(second - first)}"
