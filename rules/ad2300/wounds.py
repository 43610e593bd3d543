"""What a DPV does to a person."""

from rules.ad2300 import dpv as dpvs
from rules.ad2300.sheet import Car
from rules.dice.lookup import Lookup
from rules.dice.pool import D10
from rules.dice.roller import DERIVED, Question
from rules.numbers import Number, show
from rules.sheet.copying import replace
from rules.table.play import Play

LOCATIONS = Lookup(
    "Hit location",
    (1, 1, "head, can kill"),
    (2, 2, "can kill"),
    (3, 3, "can be serious"),
    (4, 4, "abdomen, can be serious"),
    (5, 10, "can be light"),
)
_WOUNDS = ("unhurt", "light", "serious", "dead")
_WORST_POSSIBLE = {"light": 1, "serious": 2, "kill": 3}
_EFFECTS = {
    "light": "a light wound: −1 Initiative, dazed. Stun Points are the GM's call",
    "serious": "a serious wound: 1 Shock Point, −3 Initiative, dazed, knocked down. "
    "Stun Points are the GM's call",
    "dead": "killed",
}
IN_WORDS = {
    "unhurt": "unhurt",
    "light": "lightly wounded",
    "serious": "seriously wounded",
    "dead": "killed",
}


def wound(play: Play[Car], car: Car, member: str, dpv: Number) -> tuple[Car, str]:
    """The vehicle with the wound on its sheet, and the wound."""
    if not dpv or member not in car.survivors:
        return car, "unhurt"
    roll, who = play.roll, car.who(member)
    place = roll.on(LOCATIONS, D10, title=f"{who}, DPV {show(dpv)}", basis=DERIVED)
    level = _WORST_POSSIBLE[place.split()[-1]]
    if dpv < 1:
        chance = dpv.numerator * 10 // dpv.denominator
        level -= roll.ask(
            Question(
                "How bad",
                D10,
                (),
                lambda total: total > chance,
                lambda _, lesser: "one level less" if lesser else "the full wound",
                f"full on {show(chance)} or less",
                DERIVED,
            )
        )
    suffered = _WOUNDS[level]
    if suffered == "unhurt":
        return car, suffered
    roll.note(who, _EFFECTS[suffered], DERIVED)
    car = kill(car, member) if suffered == "dead" else car.wounded(member, suffered, 1)
    return play.put(car), suffered


def kill(car: Car, member: str) -> Car:
    car = car.wounded(member, "dead")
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
