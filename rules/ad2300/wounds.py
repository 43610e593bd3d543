"""What a DPV does to a person."""

from dataclasses import dataclass
from enum import Enum

from rules.ad2300 import dpv as dpvs
from rules.ad2300.sheet import DEAD, Car
from rules.dice.lookup import Lookup
from rules.dice.pool import D10
from rules.dice.roller import DERIVED, Question
from rules.dice.verdict import Verdict
from rules.numbers import Number, show
from rules.sheet.copying import replace
from rules.table.play import Play


class Injury(Enum):
    """Mildest first. The value is the word in a sheet's tally of wounds."""

    NONE = "unhurt"
    LIGHT = "light"
    SERIOUS = "serious"
    FATAL = DEAD

    @property
    def one_level_less(self) -> "Injury":
        levels = list(Injury)
        return levels[max(0, levels.index(self) - 1)]

    @property
    def words(self) -> str:
        return _IN_WORDS[self]

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.value, self.words.capitalize())


@dataclass(frozen=True)
class Location:
    worst: Injury
    part: str = ""  # where the article names it

    def __str__(self) -> str:
        risk = "can kill" if self.worst is Injury.FATAL else f"can be {self.worst.value}"
        return f"{self.part}, {risk}" if self.part else risk


LOCATIONS = Lookup(
    "Hit location",
    (1, 1, Location(Injury.FATAL, "head")),
    (2, 2, Location(Injury.FATAL)),
    (3, 3, Location(Injury.SERIOUS)),
    (4, 4, Location(Injury.SERIOUS, "abdomen")),
    (5, 10, Location(Injury.LIGHT)),
)
_EFFECTS = {
    Injury.LIGHT: "a light wound: −1 Initiative, dazed. Stun Points are the GM's call",
    Injury.SERIOUS: "a serious wound: 1 Shock Point, −3 Initiative, dazed, knocked down. "
    "Stun Points are the GM's call",
    Injury.FATAL: "killed",
}
_IN_WORDS = {
    Injury.NONE: "unhurt",
    Injury.LIGHT: "lightly wounded",
    Injury.SERIOUS: "seriously wounded",
    Injury.FATAL: "killed",
}


def wound(play: Play[Car], car: Car, member: str, dpv: Number) -> tuple[Car, Injury]:
    """The vehicle with the wound on its sheet, and the wound."""
    if not dpv or member not in car.survivors:
        return car, Injury.NONE
    roll, who = play.roll, car.who(member)
    injury = roll.on(LOCATIONS, D10, title=f"{who}, DPV {show(dpv)}", basis=DERIVED).worst
    if dpv < 1 and _is_glancing(play, dpv):
        injury = injury.one_level_less
    if injury is Injury.NONE:
        return car, injury
    roll.note(who, _EFFECTS[injury], DERIVED)
    car = kill(car, member) if injury is Injury.FATAL else car.wounded(member, injury.value, 1)
    return play.put(car), injury


def _is_glancing(play: Play[Car], dpv: Number) -> bool:
    """Each tenth of DPV is one chance in ten of the full wound."""
    tenths = dpv.numerator * 10 // dpv.denominator

    def say(_total: Number, glancing: bool) -> str:
        return "one level less" if glancing else "the full wound"

    against = f"full on {show(tenths)} or less"
    return play.roll.ask(Question("How bad", D10, (), lambda n: n > tenths, say, against, DERIVED))


def wound_on_foot(play: Play[Car], person: Car, dpv: Number) -> Injury:
    """Their wound is the action's outcome."""
    _, injury = wound(play, person, next(iter(person.survivors), ""), dpv)
    play.roll.settle(injury.verdict)
    return injury


def kill(car: Car, member: str) -> Car:
    car = car.wounded(member, DEAD)
    return replace(car, wrecked=True) if car.on_foot and not car.survivors else car


def wound_everyone(play: Play[Car], car: Car, dpv: Number) -> Car:
    with play.roll.aside():
        for member in car.survivors:
            car, _ = wound(play, car, member, dpv)
    return car


def shake_occupants(play: Play[Car], car: Car, speed: Number) -> Car:
    car = play.get(car.id)
    dpv = dpvs.to_occupant(speed, belted=car.belted)
    if car.survivors and not dpv:
        play.roll.note(f"Aboard {car.name}", "DPV 0: shaken, but unhurt")
    return wound_everyone(play, car, dpv)
