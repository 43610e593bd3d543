"""`/skid`: the driving roll, and loss of control unit by unit."""

import re
from collections.abc import Mapping
from fractions import Fraction

from rules.common.collision import offer_crash
from rules.common.sketch import Leg, path
from rules.dice.lookup import Lookup
from rules.dice.pool import D6, D100, Dice
from rules.dice.roller import HOUSE, PRINTED, Modifier, Question
from rules.exp.collisions import throw_about
from rules.exp.edition import Edition
from rules.exp.sheet import METRES_A_HEX, Machine
from rules.numbers import Number, nearest, show
from rules.table.play import Play
from rules.words import counted, fold

_DRIFT, _REFEREES = "drifts sideways", "the GM's call"
DIRECTIONS = Lookup(
    "Direction",
    (1, 40, "straight on"),
    (41, 50, _DRIFT),
    (51, 60, "turns 30°"),
    (61, 70, "turns 60°"),
    (71, 80, "turns 90°"),
    (81, 90, "turns 120°"),
    (91, 95, "turns 150°"),
    (96, 99, "turns 180°"),
    (100, 100, _REFEREES),
)
_VIOLENT_LOSS = 50


def drive(
    edition: Edition,
    play: Play[Machine],
    machine: Machine,
    situation: Mapping[str, int],
    help_: Modifier,
) -> str:
    maneuver = _maneuver(edition, play)
    demands = [
        maneuver,
        *_weather(edition, play, situation),
        Modifier("damage", play.settle_check(machine)),
    ]
    basis = HOUSE if maneuver.name in edition.house_maneuvers else PRINTED
    if not edition.keeps_control(play.roll, machine, demands, help_, basis):
        play.roll.settle("Loses control")
        return _lose_control(play, machine)
    if maneuver.name == "dead stop":
        play.set_speed(machine, 0)
        return f"{machine.name} stops dead"
    return f"{machine.name} keeps control"


def _maneuver(edition: Edition, play: Play[Machine]) -> Modifier:
    typed = fold(play.option("maneuver", ""))
    if re.fullmatch(r"[0-9]{1,4}", typed):
        return Modifier("manoeuvre", int(typed))
    if jump := re.fullmatch(r"jump ?([1-9][0-9]?)( hex(es)?)?", typed):
        return Modifier(f"jump of {jump[1]}", edition.maneuvers["jump"] * int(jump[1]))
    name = play.maneuver("straight")
    return Modifier(name, edition.maneuvers[name])


def _weather(edition: Edition, play: Play[Machine], situation: Mapping[str, int]) -> list[Modifier]:
    present = [name for name in edition.weather if name in situation]
    for name in present:
        play.one_of([each for each in present if each[:-1] == name[:-1]], situation)
    return [Modifier(name, edition.weather[name]) for name in present]


def _lose_control(play: Play[Machine], machine: Machine) -> str:
    roll = play.roll

    def lasts(total: Number) -> int:
        return max(1, int(total))

    units = roll.ask(
        Question(
            "Out of control", Dice(1, 4), [Modifier("", -1)], lasts, lambda _, n: counted(n, "unit")
        )
    )
    was = machine.speed
    speeds: list[Number] = []
    legs: list[Leg] = []
    for unit in range(1, units + 1):
        percent, lost = _slow_down(play, machine.speed, unit)
        machine = play.set_speed(machine, machine.speed - lost)
        with roll.aside():
            legs += _veer(play, machine, legs[-1].facing if legs else 0)
        if percent == _VIOLENT_LOSS and lost and not machine.belted:
            roll.note(
                "Unbelted", f"everyone aboard is thrown as in a collision at {show(lost)} h/u"
            )
            throw_about(play, machine, lost)
        speeds.append(machine.speed)
    roll.note(
        "Afterwards", f"it faces {legs[-1].facing}° off its course; the GM picks left or right"
    )
    play.picture = path(machine.name, legs)
    offer_crash(play, machine, speeds, "Unit")
    pace = "stays at" if machine.speed == was else "slows to"
    ending = f"{pace} {play.speed_text(machine.speed)}" if machine.speed else "stops"
    return f"{machine.name} loses control for {counted(units, 'unit')}, and {ending}"


def _slow_down(play: Play[Machine], speed: Number, unit: int) -> tuple[int, Number]:
    def read(face: Number) -> tuple[int, Number]:
        percent = 10 * (int(face) - 1)
        return percent, min(speed, nearest(Fraction(speed * percent, 100)))

    def say(_face: Number, loss: tuple[int, Number]) -> str:
        return f"loses {loss[0]}%: {show(speed)} to {play.speed_text(speed - loss[1])}"

    return play.roll.ask(Question(f"Unit {unit}", D6, (), read, say))


def _veer(play: Play[Machine], machine: Machine, facing: int) -> list[Leg]:
    direction, distance = play.roll.on(DIRECTIONS, D100), machine.speed * METRES_A_HEX
    if turn := re.search(r"\d+", direction):
        facing = (facing + int(turn[0])) % 360
    legs, sideways = [Leg(distance, facing, facing)], ""
    if direction == _DRIFT:
        drift = METRES_A_HEX * play.roll.total("Hexes of drift", Dice(1, 3))
        legs.append(Leg(drift, (facing + 90) % 360, facing))
        sideways = f", and {drift} m sideways"
    play.roll.note("It travels", f"{show(distance)} m at {facing}°{sideways}")
    return legs
