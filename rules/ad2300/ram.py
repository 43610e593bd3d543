"""`/ram`: vehicles, walls, and people on foot."""

from collections.abc import Sequence
from fractions import Fraction

from rules.ad2300 import dpv
from rules.ad2300.damage import NO_HARM, strike
from rules.ad2300.sheet import Car
from rules.ad2300.skid import AFTER_FAILURE, lose_control
from rules.ad2300.tasks import (
    AS_SITUATIONS,
    DIFFICULTIES,
    ONE_LEVEL,
    assets,
    evasion,
    name_of,
    task,
)
from rules.ad2300.wounds import IN_WORDS, shake_occupants, wound
from rules.common.collision import PEDESTRIAN, Ram, closing_speed, come_to_rest, read_ram
from rules.dice.pool import D10
from rules.dice.roller import DERIVED, HOUSE, PRINTED, Modifier, Question, summed
from rules.numbers import Number, half, show
from rules.refusal import Refusal
from rules.sheet.kinds import FLAG, Amount
from rules.table.play import Play
from rules.table.ruleset import HouseRule
from rules.table.stage import OFF_ROSTER
from rules.words import listed

OVERRUN_RATE: HouseRule[Number] = HouseRule(
    "overrun_rate", Fraction("0.1"), Amount(0, 100), "an over-run's DPV for each 100 kg"
)
MISSED_RAM_FAILS = HouseRule(
    "missed_ram_fails", False, FLAG, "a missed ram goes to the Failure Table"
)
WALL_ARMOR = {"wall": Fraction("0.25"), "reinforced wall": Fraction("0.5")}  # for each cm
_ON_FOOT = {
    "prone": "people: Routine, and they are run over",
    "immobile": "people: one level easier",
    "sleeping": "people: +1",
    "reverse": "people: one level harder, at cruise speed or less",
    "soft ground": "halves an over-run",
}
SITUATIONS = {"mutual": "both mean to collide: no roll"} | _ON_FOOT | AS_SITUATIONS | AFTER_FAILURE
_FACE_HIT = {"rear": "rear", "head-on": "front", "t-bone": "side", "sideswipe": "side"}


def ram(play: Play[Car]) -> str:
    attempt = read_ram(play, crowds=True)
    rammer, target = attempt.rammer, attempt.vehicle
    if attempt.people:
        return _drive_at_people(play, attempt)
    if misplaced := [name for name in _ON_FOOT if name in play.situation]:
        raise Refusal(f"{misplaced[0]} applies only against people on foot. Leave it out.")
    if target and "mutual" not in play.situation:
        difficulty = DIFFICULTIES[play.one_of(DIFFICULTIES) or "routine"]
        modifiers = (*assets(rammer), Modifier("evasion", -evasion(target)), play.modifier)
        if not task(play.roll, "To ram", difficulty, *modifiers, basis=HOUSE):
            return _miss(play, rammer, target.name)
    return collide(play, attempt)


def collide(play: Play[Car], ram: Ram[Car]) -> str:
    if ram.people:
        return _strike_people(play, ram.rammer, ram.people)
    if ram.vehicle:
        return _hit_vehicle(play, ram, ram.vehicle)
    return _hit_wall(play, ram)


def _miss(play: Play[Car], rammer: Car, target: str) -> str:
    play.roll.settle("Miss")
    if play.rule(MISSED_RAM_FAILS):
        return f"{rammer.name} misses {target}, and {lose_control(play, rammer, play.situation)}"
    return f"{rammer.name} misses {target}"


def _hit_wall(play: Play[Car], ram: Ram[Car]) -> str:
    car = ram.rammer
    crash = dpv.to_vehicle(car.speed)
    depth = half(crash) // WALL_ARMOR[ram.obstacle]
    play.roll.note("Crash", f"at {play.speed_text(car.speed)}: DPV {show(crash)}", DERIVED)
    play.roll.note(
        f"The {ram.obstacle}", f"takes DPV {show(half(crash))}: {depth} cm deep", DERIVED
    )
    harm = strike(play, car, crash, "front")
    shake_occupants(play, car, car.speed)
    come_to_rest(play, ram)
    return f"{car.name} hits {ram.target_name}: {harm.words}{_casualties(play, car)}"


def _hit_vehicle(play: Play[Car], ram: Ram[Car], target: Car) -> str:
    rammer, roll = ram.rammer, play.roll
    closing = closing_speed(ram, t_bone=rammer.speed, sideswipe=0)
    basis = HOUSE if ram.angle == "t-bone" else PRINTED
    roll.note(f"Closing speed, {ram.angle}", play.speed_text(closing), basis)
    if not closing:
        roll.settle(NO_HARM.outcome)
        _owe_checks(play, target)
        return f"{rammer.name} nudges {target.name}: no damage"
    crash = dpv.to_vehicle(closing)
    if rammer.mass == target.mass:
        roll.note("Crash", f"DPV {show(crash)} to both, as their masses are equal", HOUSE)
    else:
        heavier = max(rammer, target, key=lambda car: car.mass)
        roll.note("Crash", f"DPV {show(crash)}, halved for the heavier {heavier.name}", DERIVED)
    face = _FACE_HIT[ram.angle]
    harm = strike(play, target, half(crash) if target.mass > rammer.mass else crash, face)
    own = strike(play, rammer, half(crash) if rammer.mass > target.mass else crash, "front")
    for car in (target, rammer):
        shake_occupants(play, car, closing)
    come_to_rest(play, ram)
    _owe_checks(play, target, rammer)
    in_return = "" if own.outcome == NO_HARM.outcome else f"; {rammer.name}: {own.words}"
    casualties = _casualties(play, target, rammer)
    return f"{rammer.name} rams {target.name}: {harm.words}{in_return}{casualties}"


def _casualties(play: Play[Car], *cars: Car) -> str:
    """How many aboard were hurt, given the vehicles as they were before."""
    hurt = sum(
        car.wounds.get(member) != wounds
        for car in cars
        for member, wounds in play.get(car.id).wounds.items()
    )
    return f" ({hurt} hurt)" if hurt else ""


def _owe_checks(play: Play[Car], *cars: Car) -> None:
    for car in (play.get(each.id) for each in cars):
        if car.speed and not car.wrecked:
            play.owe_check(car)


def _drive_at_people(play: Play[Car], ram: Ram[Car]) -> str:
    car, situation = ram.rammer, play.situation
    if "reverse" in situation and car.speed > car.cruise_speed:
        raise Refusal(
            f"{car.name} can back up only at cruise speed or less. "
            f"Add speed:{show(car.cruise_speed)}."
        )
    reached = ram.people if "mutual" in situation else _who_is_reached(play, car, ram.people)
    if not reached:
        return _miss(play, car, listed((each.name for each in ram.people), most=3))
    if len(ram.people) > 1:
        play.roll.settle(f"Hits {listed(each.name for each in reached)}")
    if "prone" in situation:
        return _run_over(play, car, reached)
    return _strike_people(play, car, reached)


def _who_is_reached(play: Play[Car], car: Car, people: Sequence[Car]) -> Sequence[Car]:
    situation = play.situation
    stated = play.one_of(DIFFICULTIES) or ("routine" if "prone" in situation else "difficult")
    lying = play.one_of(("immobile", "sleeping"))
    target = DIFFICULTIES[stated] + ONE_LEVEL * (("reverse" in situation) - (lying == "immobile"))
    modifiers = (*assets(car), Modifier("sleeping", int(lying == "sleeping")), play.modifier)

    def read(total: Number) -> tuple[bool, ...]:
        fumbled = total - summed(modifiers) == 1
        return tuple(not fumbled and total - evasion(each) >= target for each in people)

    def say(_total: Number, hits: tuple[bool, ...]) -> str:
        return ", ".join(
            f"{'hits' if hit else 'misses'} {each.name} (evasion {evasion(each)})"
            for each, hit in zip(people, hits, strict=True)
        )

    title, against = f"To hit, {name_of(target)}", f"needs {target} + evasion"
    hits = play.roll.ask(Question(title, D10, modifiers, read, say, against, DERIVED))
    return [each for each, hit in zip(people, hits, strict=True) if hit]


def _strike_people(play: Play[Car], car: Car, people: Sequence[Car]) -> str:
    blow, dent = dpv.to_pedestrian(car.speed), dpv.from_pedestrian(car.speed)
    play.roll.note(
        "Strike",
        f"at {play.speed_text(car.speed)}: DPV {show(blow)}, and {show(dent)} to {car.name}",
        DERIVED,
    )
    results = []
    for person in people:
        results.append(_wound_person(play, person, blow))
        if dent:
            strike(play, car, dent, "front")
    if play.get(car.id).speed:
        situation = "prone, soft ground" if "soft ground" in play.situation else "prone"
        targets = [PEDESTRIAN if each.id == OFF_ROSTER else each.id for each in people]
        options = {"vehicle": [car.id], "target": targets, "situation": situation}
        play.offer("Over-run", "ram", car, options)
    return f"{car.name} strikes {listed(results, most=3)}"


def _run_over(play: Play[Car], car: Car, people: Sequence[Car]) -> str:
    rate = play.rule(OVERRUN_RATE)
    crush = dpv.over_run(car.mass, rate)
    basis = PRINTED if car.drive == "treads" and rate == OVERRUN_RATE.default else HOUSE
    play.roll.note("Over-run", f"{show(car.mass)} kg at {show(rate)}: DPV {show(crush)}", basis)
    if "soft ground" in play.situation:
        crush = half(crush)
        play.roll.note("Soft ground", f"halves it to {show(crush)}", HOUSE)
    return f"{car.name} runs over {listed((_wound_person(play, p, crush) for p in people), most=3)}"


def _wound_person(play: Play[Car], person: Car, blow: Number) -> str:
    _, suffered = wound(play, person, next(iter(person.survivors), ""), blow)
    play.roll.settle(IN_WORDS[suffered].capitalize())
    return f"{person.name} ({IN_WORDS[suffered]})"
