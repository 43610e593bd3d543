"""`/skid`: a piloting roll to keep control."""

from rules.common.collision import offer_crash
from rules.common.verdicts import KEEPS_CONTROL, LOSES_CONTROL
from rules.dice.roller import HOUSE
from rules.hero.piloting import pilot
from rules.hero.sheet import Ship
from rules.table.play import Play


def skid(play: Play[Ship]) -> str:
    ship = play.driver()
    play.settle_check(ship)
    if pilot(play, ship, play.modifier).passed:
        play.roll.settle(KEEPS_CONTROL)
        return f"{ship.name} keeps control"
    play.roll.settle(LOSES_CONTROL)
    play.roll.note(ship.name, "is out of control until it passes a check", HOUSE)
    play.owe_check(ship)
    offer_crash(play, ship, [ship.speed], "Phase")
    return f"{ship.name} loses control"
