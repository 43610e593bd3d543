"""What a Cargo hit does to those aboard."""

from typing import TypedDict

from rules.common.shot import Shot
from rules.exp.sheet import Machine
from rules.exp.situations import AREA, BUILT_IN
from rules.exp.wounds import hurt
from rules.numbers import Number, nearest
from rules.table.play import Play

SECOND_ATTACK = "second attack"


class Cabin(TypedDict, total=False):
    """In a form that a button can carry: a blast, or else the options of a second attack."""

    blast: int
    damage: str
    attack: int
    situation: str
    attacker: list[int]


def threat_to_cabin(play: Play[Machine], shot: Shot[Machine], amount: Number) -> Cabin:
    if AREA in play.situation:
        return Cabin(blast=nearest(amount))
    situation = BUILT_IN if BUILT_IN in play.situation else ""
    cabin = Cabin(damage=shot.damage, attack=shot.bonus(play), situation=situation)
    if shot.attacker:
        cabin["attacker"] = [shot.attacker.id]
    return cabin


def reach_cabin(play: Play[Machine], target: Machine, cabin: Cabin) -> None:
    if not target.aboard:
        return
    if (blast := cabin.get("blast")) is not None:
        play.roll.note("Area weapon in the cabin", f"{blast} damage to everyone aboard")
        for member in target.aboard:
            target = hurt(play, target, member, blast)
        return
    (owner,) = cabin.get("attacker", [target.id])
    if owner in play.after.vehicles:  # the attacker may have gone while the GM was picking
        options = {"target": [target.id], **cabin}
        play.offer("Attack an occupant", SECOND_ATTACK, play.get(owner), options)
