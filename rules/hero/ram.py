"""`/ram`: a Move Through or a Move By."""

from rules.common.collision import Ram, closing_speed, come_to_rest, read_ram
from rules.dice.roller import Modifier
from rules.hero.damage import take_body
from rules.hero.damage_dice import normal_body
from rules.hero.hit import to_hit
from rules.hero.sheet import Ship
from rules.numbers import Number, show
from rules.table.play import Play


def _velocity(ram: Ram[Ship]) -> Number:
    return closing_speed(ram, t_bone=ram.rammer.speed, sideswipe=ram.rammer.speed)


def ram(play: Play[Ship]) -> str:
    attempt = read_ram(play)
    target = attempt.victim
    if attempt.angle == "sideswipe":
        penalty = Modifier("Move By", -2)
    else:
        penalty = Modifier("Move Through", -(_velocity(attempt) // 10))
    if target and not to_hit(play, attempt.rammer, target, penalty):
        return f"{attempt.rammer.name} misses {target.name}"
    return collide(play, attempt)


def collide(play: Play[Ship], ram: Ram[Ship]) -> str:
    rammer, velocity = ram.rammer, _velocity(ram)
    target = ram.victim
    name, per_str, per_metre, share = (
        ("Move By", 10, 10, 3) if ram.angle == "sideswipe" else ("Move Through", 5, 6, 2)
    )
    dice = rammer.strength // per_str + int(velocity // per_metre)
    working = f"STR {rammer.strength} ÷ {per_str} + {show(velocity)} m ÷ {per_metre} = {dice}d6"
    play.roll.note(name, working)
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
