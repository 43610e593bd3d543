"""`/ram`: a Move Through or a Move By."""

from typing import NamedTuple

from rules.common.collision import Angle, Ram, closing_speed, come_to_rest, read_ram
from rules.dice.pool import MOST_DICE
from rules.dice.roller import Modifier
from rules.hero.damage import take_body
from rules.hero.damage_dice import normal_body
from rules.hero.hit import to_hit
from rules.hero.sheet import Ship
from rules.numbers import Number, show
from rules.refusal import Refusal
from rules.table.play import Play


class Move(NamedTuple):
    name: str
    str_a_die: int
    metres_a_die: int
    share: int  # the rammer takes one part in so many


MOVE_THROUGH = Move("Move Through", str_a_die=5, metres_a_die=6, share=2)
MOVE_BY = Move("Move By", str_a_die=10, metres_a_die=10, share=3)
_MOST_DAMAGE_DICE = MOST_DICE - 5  # the rest are the roll to hit, and both damage tables


def _move(ram: Ram[Ship]) -> Move:
    return MOVE_BY if ram.angle is Angle.SIDESWIPE else MOVE_THROUGH


def _velocity(ram: Ram[Ship]) -> Number:
    return closing_speed(ram, t_bone=ram.rammer.speed, sideswipe=ram.rammer.speed)


def _damage_dice(ram: Ram[Ship]) -> int:
    move = _move(ram)
    return ram.rammer.strength // move.str_a_die + int(_velocity(ram) // move.metres_a_die)


def ram(play: Play[Ship]) -> str:
    attempt = read_ram(play)
    target = attempt.victim
    if _damage_dice(attempt) > _MOST_DAMAGE_DICE:
        raise Refusal(f"That ram would do over {_MOST_DAMAGE_DICE} dice of damage. Go slower.")
    if _move(attempt) is MOVE_BY:
        penalty = Modifier(MOVE_BY.name, -2)
    else:
        penalty = Modifier(MOVE_THROUGH.name, -(_velocity(attempt) // 10))
    if target and not to_hit(play, attempt.rammer, target, penalty):
        return f"{attempt.rammer.name} misses {target.name}"
    return collide(play, attempt)


def collide(play: Play[Ship], ram: Ram[Ship]) -> str:
    rammer, velocity = ram.rammer, _velocity(ram)
    target = ram.victim
    name, str_a_die, metres_a_die, share = _move(ram)
    dice = _damage_dice(ram)
    working = f"STR {rammer.strength} ÷ {str_a_die} + {show(velocity)} m ÷ {metres_a_die}"
    play.roll.note(name, f"{working} = {dice}d6")
    body = normal_body(play.roll, dice)
    if target:
        harm = take_body(play, target, body)
        play.roll.note(f"{rammer.name}'s share", f"{body} ÷ {share} = {body // share}")
        own = take_body(play, play.get(rammer.id), body // share)
        headline = f"{rammer.name} rams {target.name}: {harm}; {rammer.name}: {own}"
    else:
        own = take_body(play, play.get(rammer.id), body)
        headline = f"{rammer.name} hits {ram.target_name}: {own}"
    come_to_rest(play, ram)
    return headline
