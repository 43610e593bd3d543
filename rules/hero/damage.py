"""Taking BODY, and the vehicle damage table."""

from enum import StrEnum

from rules.common.verdicts import NO_HARM, WOUNDED, WRECKED
from rules.dice.lookup import Lookup
from rules.dice.pool import D6
from rules.dice.verdict import Verdict
from rules.hero.sheet import MOST_POWERS, Ship, merged
from rules.sheet.copying import replace
from rules.sheet.kinds import OneOf
from rules.table.play import Play
from rules.table.ruleset import HouseRule
from rules.words import fold

FALL_APART, EXPLODE = "fall apart", "explode"
WRECKS = HouseRule(
    "wrecks", FALL_APART, OneOf(FALL_APART, EXPLODE), "what a vehicle does at 0 BODY"
)


class Loss(StrEnum):
    NONCOMBAT = "a noncombat multiplier"
    MOVEMENT = "10 m of movement"
    POWER = "its largest power"
    STR = "10 STR"
    DEX = "5 DEX"
    SPD = "1 SPD"


DAMAGE_TABLE = Lookup("Vehicle damage", *((face, face, loss) for face, loss in enumerate(Loss, 1)))


def takes_body(loss: Loss) -> Verdict:
    return Verdict("takes body", f"Takes BODY, loses {loss}", (loss.name,))


def take_body(play: Play[Ship], ship: Ship, body: int, *, energy: bool = False) -> str:
    """What it comes to, in a few words."""
    roll, (name, defence) = play.roll, ("ED", ship.ed) if energy else ("PD", ship.pd)
    through = max(0, body - defence)
    roll.note(f"{ship.name}'s defence", f"{body} BODY less {defence} {name} = {through}")
    if not through:
        roll.settle(NO_HARM)
        return "no harm done"
    ship = replace(ship, body=max(0, ship.body - through))
    words = f"{through} BODY"
    if not ship.body:
        roll.settle(WRECKED)
        ending = "explodes" if play.rule(WRECKS) == EXPLODE else "falls apart"
        ship = replace(ship, wrecked=True)
        words += ", and goes down" if ship.on_foot else f", and it {ending}"
    if ship.on_foot:
        roll.settle(WOUNDED)
        play.put(ship)
        return words
    roll.merge(ship.id)
    loss = roll.on(DAMAGE_TABLE, D6, title=f"{ship.name} loses")
    roll.settle(takes_body(loss))
    after = play.put(_lose(ship, loss))
    return words if ship.wrecked or after == ship else f"{words}, and it loses {loss}"


def _lose(ship: Ship, loss: Loss) -> Ship:
    match loss:
        case Loss.NONCOMBAT:
            ship = replace(ship, noncombat=max(1, ship.noncombat // 2))
            top = ship.top_speed
            return ship if top is None else replace(ship, speed=min(ship.speed, top))
        case Loss.MOVEMENT if ship.movement:
            left = max(0, ship.movement - 10)
            return replace(ship, movement=left, speed=ship.speed * left // ship.movement)
        case Loss.POWER if ship.powers:
            return _lose_power(ship, max(ship.powers, key=lambda name: int(ship.powers[name])))
        case Loss.STR:
            return replace(ship, strength=max(0, ship.strength - 10))
        case Loss.DEX:
            return replace(ship, dex=max(0, ship.dex - 5))
        case Loss.SPD:
            return replace(ship, spd=max(0, ship.spd - 1))
    return ship


def _lose_power(ship: Ship, power: str) -> Ship:
    weapon = {name: text for name, text in ship.weapons.items() if fold(name) == fold(power)}
    return replace(
        ship,
        powers={name: cost for name, cost in ship.powers.items() if name != power},
        weapons={name: text for name, text in ship.weapons.items() if name not in weapon},
        lost_powers=merged({power: ship.powers[power]}, ship.lost_powers, MOST_POWERS),
        lost_weapons=merged(weapon, ship.lost_weapons, MOST_POWERS),
    )
